#!/bin/sh
# Writes words.txt.gz from SCOWL's final word lists, which Debian's package
# "scowl" installs in /usr/share/dict/scowl. Usage: generate.sh [FOLDER]
set -eu
export LC_ALL=C
lists=${1:-/usr/share/dict/scowl}

# level NUMBER KINDS SIZES prints a level's heading and its plain words.
level() {
	echo "$1"
	find "$lists" -regextype posix-extended -regex ".*/(english|american|british|british_z|variant_1)-($2)\.($3)" \
		-exec cat {} + | tr '[:upper:]' '[:lower:]' | grep -x '[a-z]*' | sort -u
}

{
	level 1 words 10
	level 2 words 20
	level 3 words '35|40|50'
	level 4 words '55|60|70|80'
	level 5 'upper|proper-names|abbreviations' '[1-7][05]'
} | awk '!seen[$0]++' | gzip -9n >words.txt.gz
