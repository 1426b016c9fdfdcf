package semtype

// The groups of classes that state no semantic type, by where they stand. The
// tables are model-written, from the headings of each vocabulary's upper levels.

import (
	"regexp"
	"strings"
)

// meshBranches gives the group of MeSH's categories and tree numbers. The longest that fits holds.
var meshBranches = byMember(map[string]string{
	"ACTI": "F01 I N03 N04 N05 N02 J01",
	"ANAT": "A",
	"CHEM": "D",
	"CONC": "G17 L N01 V",
	"DEVI": "E07",
	"DISO": "C F03 F01.145.126 F01.700",
	"GENE": "G05.360",
	"GEOG": "Z",
	"LIVB": "B M N02.360",
	"OBJC": "G07.203.100 G07.203.200 G07.203.300 J01.494 J01.516 J01.637 J02 J03",
	"OCCU": "F04.096 H K",
	"ORGA": "N02.278 N03.540",
	"PHEN": "G N06",
	"PHYS": "F01.393 F01.470 F01.525 F01.658 F01.752 F02 G03 G04 G05 G07 G08 G09 G10 G11 G12 G13 G14 G15",
	"PROC": "E F04 N02.421 N04.590 N06.850.520 N06.850.780 N06.890",
})

// meshHeads are the descriptors at those tree numbers, for files that have MeSH's edges and not its numbers.
// Female and Male have no place in the tree.
var meshHeads = byMember(map[string]string{
	"ACTI": "D001520 D012942 D004493 D006802 D013676 D005159 D004472 D006298 D017530",
	"ANAT": "D001829 D009141 D004064 D012137 D014566 D004703 D002319 D009420 D012679 D014024 D002477 D005441 D000825 D013284 " +
		"D006424 D004628 D034582 D018514 D056229 D056226 D056224",
	"CHEM": "D007287 D009930 D006571 D011083 D046911 D006730 D045762 D002241 D008055 D000602 D009706 D045424 D001685 D001697 " +
		"D004364 D020164",
	"CONC": "D055641 D007254 D011154 D052181 D052180 D052182 D052288",
	"DEVI": "D004864",
	"DISO": "D007239 D009369 D009140 D004066 D009057 D012140 D010038 D009422 D005128 D000091642 D002318 D006425 D009358 " +
		"D017437 D009750 D004700 D007154 D007280 D000820 D013568 D009784 D064419 D014947 D001526 D019954 D001523",
	"GENE": "D040342",
	"GEOG": "D005842",
	"LIVB": "D005260 D008297 D056890 D001105 D001419 D014780 D056891 D009272 D006282",
	"OBJC": "D001628 D000074421 D005502 D006794 D006795 D008420 D019602 D000072182",
	"OCCU": "D001525 D010811 D006281 D006809",
	"ORGA": "D006268 D009938",
	"PHEN": "D055585 D055598 D008827 D001686 D004778",
	"PHYS": "D003674 D004644 D006803 D009042 D010551 D011579 D008660 D002468 D055614 D010829 D012101 D002943 D055688 D055687 " +
		"D055633 D055827 D009799 D018521",
	"PROC": "D003933 D013812 D000760 D013514 D008919 D003813 D004191 D006296 D010346 D004812 D015980 D011636",
})

// heads are the classes at which a group starts, in vocabularies that hold several.
var heads = byMember(map[string]string{
	"ANAT": "SNOMEDCT:123037004 SNOMEDCT:123038009 NCIT:C12219 GO:0005575",
	"CHEM": "SNOMEDCT:373873005 SNOMEDCT:105590001 NCIT:C1908 NCIT:C26548",
	// HPO's root, and its modes of inheritance, modifiers, frequencies and past history.
	"CONC": "HP:0000001 HP:0000005 HP:0012823 HP:0040279 HP:0032443 MONDO:0021125 " +
		"SNOMEDCT:138875005 NCIT:C20181 NCIT:C20189",
	"DEVI": "SNOMEDCT:49062001 NCIT:C62103",
	// HPO files deaths and kinds of fracture among its modifiers.
	"DISO": "HP:0000118 HP:0020228 HP:0040006 HP:4000042 SNOMEDCT:404684003 SNOMEDCT:49755003 NCIT:C7057",
	"GENE": "NCIT:C16612",
	"GEOG": "SNOMEDCT:308916002",
	"LIVB": "SNOMEDCT:410607006 NCIT:C14250",
	"OBJC": "SNOMEDCT:260787004 NCIT:C97325",
	"PHEN": "SNOMEDCT:272379006 SNOMEDCT:78621006",
	"PHYS": "HP:0032223 SNOMEDCT:363787002 NCIT:C17828",
	"PROC": "SNOMEDCT:71388002 NCIT:C25218",
	"ACTI": "NCIT:C43431",
})

// prefixes are those of vocabularies about one kind of thing.
var prefixes = byMember(map[string]string{
	"ANAT": "UBERON FMA CL",
	"CHEM": "CHEBI RXNORM DRUGBANK DRON ATC UNII PR",
	"DISO": "HP DOID MONDO SYMP MP OMIM ORPHANET ICD10CM ICD10 ICD9CM",
	"GENE": "HGNC SO",
	"LIVB": "NCBITAXON",
	"OBJC": "FOODON",
	"PHYS": "GO",
	"PROC": "MAXO LOINC CPT ICD10PCS",
})

func byMember(members map[string]string) map[string]Set {
	sets := map[string]Set{}
	for group, list := range members {
		for member := range strings.FieldsSeq(list) {
			sets[member] = SetOf(group)
		}
	}
	return sets
}

// OfBranches returns the groups of a MeSH descriptor's tree numbers.
func OfBranches(code string, branches []string) (s Set) {
	if !strings.HasPrefix(code, "MESH:") {
		return 0
	}
	for _, branch := range branches {
		for len(branch) > 1 && meshBranches[branch] == 0 {
			branch = branch[:max(1, strings.LastIndexByte(branch, '.'))]
		}
		s |= meshBranches[branch]
	}
	return s
}

// OfHead returns the group of a class that heads a branch. It holds for all below, as far as another head.
func OfHead(code string) Set {
	if descriptor, ok := strings.CutPrefix(code, "MESH:"); ok {
		return meshHeads[descriptor]
	}
	return heads[code]
}

var drugBankID = regexp.MustCompile(`^DB\d{5}$`)

// OfCode returns the group that a code has by its vocabulary alone.
func OfCode(code string) Set {
	if prefix, _, ok := strings.Cut(code, ":"); ok {
		return prefixes[strings.ToUpper(prefix)]
	}
	if drugBankID.MatchString(code) {
		return prefixes["DRUGBANK"]
	}
	return 0
}
