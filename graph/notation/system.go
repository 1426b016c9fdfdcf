package notation

// The code systems that files and users spell in several ways.

import (
	"regexp"
	"strings"
)

// The prefixes of the codes that apps most often need.
const (
	MeSH     = "MESH"
	SNOMEDCT = "SNOMEDCT"
	ICD10CM  = "ICD10CM"
	RxNorm   = "RXNORM"
	NCIT     = "NCIT"
	UMLS     = "UMLS"
)

// system is a code system under its one prefix.
type system struct {
	prefix string
	// spellings are its other prefixes, in capitals, without marks or a version.
	spellings string
	// addresses start the IRIs of its codes, after the scheme. The first is the one to write.
	addresses []string
}

const bioPortal = "purl.bioontology.org/ontology/"

var systems = []system{
	{MeSH, "MSH", []string{"id.nlm.nih.gov/mesh/", "meshb.nlm.nih.gov/record/ui?ui=", "www.nlm.nih.gov/mesh|", "www.ncbi.nlm.nih.gov/mesh/"}},
	{SNOMEDCT, "SNOMEDCTUS SNOMED SCTID SCT", []string{"snomed.info/id/", "snomed.info/sct/", "snomed.info/sct|"}},
	{ICD10CM, "", []string{bioPortal + "ICD10CM/", "hl7.org/fhir/sid/icd-10-cm|", "www.icd10data.com/search?s="}},
	{RxNorm, "RXCUI RXN", []string{bioPortal + "RXNORM/", "www.nlm.nih.gov/research/umls/rxnorm|", "rxnav.nlm.nih.gov/REST/rxcui/"}},
	{NCIT, "NCI NCITHESAURUS", []string{OBOBase + "NCIT_", "ncicb.nci.nih.gov/xml/owl/EVS/Thesaurus.owl#", "ncicb.nci.nih.gov/xml/owl/evs/thesaurus.owl|"}},
	{"ICD10", "ICD10WHO", []string{bioPortal + "ICD10/", "hl7.org/fhir/sid/icd-10|"}},
	{"ICD9CM", "", []string{bioPortal + "ICD9CM/", "hl7.org/fhir/sid/icd-9-cm|"}},
	{"OMIM", "MIM", []string{"omim.org/entry/"}},
	{"Orphanet", "ORDO ORPHA", []string{"www.orpha.net/ORDO/Orphanet_"}},
	{"MEDDRA", "MDR", []string{bioPortal + "MEDDRA/"}},
}

var prefixBySpelling = func() map[string]string {
	prefixes := map[string]string{}
	for _, s := range systems {
		for _, spelling := range append(strings.Fields(s.spellings), strings.ToUpper(s.prefix)) {
			prefixes[spelling] = s.prefix
		}
	}
	return prefixes
}()

var (
	// version ends a prefix such as SNOMEDCT_US_2018_03_01 or NCI2004_11_17.
	version     = regexp.MustCompile(`_?(19|20)\d\d(_\d\d){0,2}$`)
	prefixMarks = strings.NewReplacer("_", "", "-", "", " ", "", ".", "")
	meshYear    = regexp.MustCompile(`^\d{4}/`)
	icd10Code   = regexp.MustCompile(`^([A-Z]\d[0-9A-Z])\.?([0-9A-Z]{1,4})?$`)
	meshCode    = regexp.MustCompile(`^[CDQ](\d{6}|\d{9})$`)
	plainLocal  = regexp.MustCompile(`^[A-Za-z]{0,2}\d[\w.-]*$`)
)

// Prefix returns the one spelling of a code system's prefix, and any other as it is.
func Prefix(spelling string) string {
	prefix, _ := knownPrefix(spelling)
	return prefix
}

func knownPrefix(spelling string) (string, bool) {
	key := strings.ToUpper(spelling)
	if prefix, known := prefixBySpelling[key]; known {
		return prefix, true
	}
	if strings.ContainsAny(key, "_-. 0") {
		if prefix, known := prefixBySpelling[prefixMarks.Replace(version.ReplaceAllString(key, ""))]; known {
			return prefix, true
		}
	}
	return spelling, false
}

// systemCode spells a code of a known system: in capitals, and ICD-10's with its dot.
func systemCode(prefix, local string) string {
	local = strings.ToUpper(strings.TrimSpace(local))
	if prefix == ICD10CM || prefix == "ICD10" {
		if m := icd10Code.FindStringSubmatch(local); m != nil {
			local = strings.TrimSuffix(m[1]+"."+m[2], ".")
		}
	}
	return prefix + ":" + local
}

// addressedCode reads the address of a known system's code: its own, FHIR's
// system|code, BioPortal's or that of identifiers.org.
func addressedCode(address string) (string, bool) {
	for _, s := range systems {
		for _, start := range s.addresses {
			if local, ok := strings.CutPrefix(address, start); ok {
				if s.prefix == MeSH {
					local = meshYear.ReplaceAllString(local, "")
				}
				return systemCode(s.prefix, local), plainLocal.MatchString(local) && (s.prefix != MeSH || meshCode.MatchString(local))
			}
		}
	}
	for _, resolver := range []string{bioPortal, "identifiers.org/"} {
		if rest, ok := strings.CutPrefix(address, resolver); ok {
			if cut := strings.IndexAny(rest, "/:"); cut > 0 {
				prefix, known := knownPrefix(rest[:cut])
				return systemCode(prefix, rest[cut+1:]), known && plainLocal.MatchString(rest[cut+1:])
			}
		}
	}
	return "", false
}

// Addresses returns, by prefix, how the IRIs of each known code system start.
func Addresses() map[string]string {
	starts := map[string]string{}
	for _, s := range systems {
		starts[s.prefix] = "http://" + s.addresses[0]
	}
	return starts
}

// FHIRSystem returns the URI by which FHIR knows the code system with a prefix, or "".
func FHIRSystem(prefix string) string {
	if prefix == UMLS {
		return "http://www.nlm.nih.gov/research/umls"
	}
	for _, s := range systems {
		for _, address := range s.addresses {
			if uri, isFHIR := strings.CutSuffix(address, "|"); isFHIR && s.prefix == prefix {
				return "http://" + uri
			}
		}
	}
	return ""
}

// Prefixed returns the codes that an id without a prefix may be, where its form
// tells: D003924 is MeSH's, and E11.9 or E119 is ICD-10-CM's.
func Prefixed(bare string) (codes []string) {
	bare = strings.ToUpper(bare)
	if meshCode.MatchString(bare) {
		codes = append(codes, systemCode(MeSH, bare))
	}
	if icd10Code.MatchString(bare) {
		codes = append(codes, systemCode(ICD10CM, bare))
	}
	return codes
}
