#!/usr/bin/env bash
# How database.dump and kept.json were made, once, by the release at commit 529b82f. All the data is invented.
#
#	make.sh HEALTHLEX_BUILT_THERE CHECKOUT_OF_THAT_COMMIT
set -euo pipefail
out=$(cd "$(dirname "$0")" && pwd) program=$1
mkdir /tmp/format-1 && cd /tmp/format-1 && cp -r "$2"/internal/sample/data/sample-* .
h() { "$program" --home home "$@"; }
decide() { h query --curator first-release "mutation { $1 }"; }
pick() { h query "$1" | jq -r "$2"; }

mkdir -p umls medquad/1_NIH exchange club
cat >umls/MRCONSO.RRF <<'END'
C9000001|ENG|P|L1|PF|S1|Y|A1||||MSH|PT|1|Quill fever|0|N||
C9000001|FRE|P|L2|PF|S2|Y|A2||||MSHFRE|PT|1|Fièvre de plume|3|N||
END
printf 'C9000001\tpen fever\tquill fever\tpen fever\t\tyes\tno\tno\t-1\t-1\t-1\t-1\t-1\t1\t1\n' >CHV_concepts_terms.tsv
printf 'format-version: 1.2\nontology: ink\n\n[Term]\nid: INK:1\nname: Ink stain\nsynonym: "blot" EXACT layperson []\n\n[Term]\nid: INK:2\nname: Nib wound\nis_a: INK:1\n\n[Term]\nid: INK:3\nname: Paper cut\n' >ink.obo
echo '{"graphs":[{"id":"http://purl.obolibrary.org/obo/pad.owl","nodes":[{"id":"http://purl.obolibrary.org/obo/PAD_1","lbl":"Paper cut","type":"CLASS"}]}]}' >pad.json
echo '@prefix skos: <http://www.w3.org/2004/02/skos/core#> . <http://example.org/cramp> a skos:Concept ; skos:prefLabel "Scribe cramp"@en .' >desk.ttl
printf 'subject_id\tpredicate_id\tobject_id\nINK:2\tskos:exactMatch\tC9000002\n' >ink-umls.sssom.tsv
printf 'id,term\n1,Blue thumb\n2,Stiff wrist\n3,Lamp squint\n4,Stool sores\n' >rows.csv
echo '<Document><Focus>Gout</Focus><QAPairs><QAPair><Question qid="1">What is gout?</Question><Answer>A kind of arthritis.</Answer></QAPair></QAPairs></Document>' >medquad/1_NIH/01.xml
printf 'id,subject,body\n1,Tired,I don&#39;t have fever\n' >asked.csv
echo '<posts><row Id="1" PostTypeId="1" CreationDate="2020-01-01T00:00:00.000" OwnerUserId="1" Title="Why &amp;amp; how asthma?" Body="&lt;p&gt;I wheeze.&lt;/p&gt;" /></posts>' >exchange/Posts.xml
cat >club/posts.csv <<'END'
id,parent,user,subject,body
1,,pat,Sore toe,My sore toe is back. The sore toe has a red patch. The red patch hurts at night.
2,,zed,Zedalgia,The zedalgia is bad. My doctor treats the zedalgia with rest. I hate the zedalgia.
3,,ann,Red patch,I have a red patch. My doctor gave me a cream. The cream helps the sore toe.
END

h load umls CHV_concepts_terms.tsv ink.obo pad.json desk.ttl ink-umls.sssom.tsv rows.csv medquad asked.csv exchange club sample-terms.tsv sample-forum
h mine experts --source sample-forum
h mine wikipedia sample-wiki.xml
cut -f7,8 sample-forum/posts.tsv | tr '\t' ' ' >posts.txt
h mine embeddings posts.txt --size 16 --epochs 2 --threads 1 --min-count 12
h mine registers --professional sample-professional.txt
h mine clusters sample-professional.txt --name notes --terms 20 --clusters 4
h mine clusters --source club --min-alone 1 --clusters 2

decide 'setLayName(id: "rows:3", text: "sore eyes") { id }'
decide 'addSynonym(id: "INK:2", text: "pen prick") { id }'
decide 'removeSynonym(id: "INK:1", text: "blot") { id }'
decide 'addParent(id: "rows:1", parent: "INK:1") { id }'
decide 'removeParent(id: "INK:2", parent: "INK:1") { id }'
decide 'mergeConcepts(id: "rows:2", other: "http://example.org/cramp") { id }'
decide 'splitConcept(id: "INK:3", codes: ["PAD:1"]) { id }'
decide 'addSynonym(id: "INK:1", text: "a slip") { id }'
decide 'undoDecision(id: "8") { id }'
mapfile -t candidates < <(pick '{ candidates(method: "wikipedia", known: false, first: 2) { nodes { id } } }' '.data.candidates.nodes[].id')
decide "acceptCandidate(id: \"${candidates[0]}\") { id }"
decide "rejectCandidate(id: \"${candidates[1]}\") { id }"
clusters() { pick '{ clustering(name: "notes") { clusters { id label } } }' ".data.clustering.clusters[$1].$2"; }
decide "moveTerm(id: \"$(clusters 1 id)\", term: \"$(clusters 0 label | cut -d, -f1)\") { id }"
decide "renameCluster(id: \"$(clusters 1 id)\", label: \"Renamed\") { id }"
decide "promoteCluster(id: \"$(clusters 2 id)\", name: \"Promoted\") { id }"
h token add editor --curator | grep -o 'hlx_[A-Z0-9]*' | head -1 >"$out/token.txt"
h forget club:zed

h query - <"$out/kept.graphql" >"$out/kept.json"
h db backup "$out/database.dump"
h db stop
