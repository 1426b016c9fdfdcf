package export

// The parts of FHIR R4's JSON that an export uses. FHIR forbids empty texts and lists.

type bundle struct {
	ResourceType string  `json:"resourceType"`
	Type         string  `json:"type"`
	Entry        []entry `json:"entry"`
}

type entry struct {
	FullURL  string   `json:"fullUrl"`
	Resource resource `json:"resource"`
}

// resource is a CodeSystem, a ValueSet or a ConceptMap.
type resource struct {
	ResourceType string `json:"resourceType"`
	ID           string `json:"id"`
	Language     string `json:"language,omitempty"`
	URL          string `json:"url"`
	Version      string `json:"version,omitempty"`
	Name         string `json:"name"`
	Title        string `json:"title"`
	Status       string `json:"status"`
	Date         string `json:"date,omitempty"`
	Copyright    string `json:"copyright,omitempty"`

	CaseSensitive    bool           `json:"caseSensitive,omitempty"`
	HierarchyMeaning string         `json:"hierarchyMeaning,omitempty"`
	Content          string         `json:"content,omitempty"`
	Property         []propertyKind `json:"property,omitempty"`
	Concept          []fhirConcept  `json:"concept,omitempty"`

	Compose *composition `json:"compose,omitempty"`

	SourceCanonical string  `json:"sourceCanonical,omitempty"`
	Group           []group `json:"group,omitempty"`
}

type propertyKind struct {
	Code        string `json:"code"`
	URI         string `json:"uri"`
	Description string `json:"description"`
	Type        string `json:"type"`
}

type fhirConcept struct {
	Extension   []extension   `json:"extension,omitempty"`
	Code        string        `json:"code"`
	Display     string        `json:"display"`
	Definition  string        `json:"definition,omitempty"`
	Designation []designation `json:"designation,omitempty"`
	Property    []property    `json:"property,omitempty"`
}

type extension struct {
	URL         string `json:"url"`
	ValueString string `json:"valueString"`
}

type designation struct {
	Extension []extension `json:"extension,omitempty"`
	Language  string      `json:"language"`
	Use       coding      `json:"use"`
	Value     string      `json:"value"`
}

type coding struct {
	System  string `json:"system"`
	Code    string `json:"code"`
	Display string `json:"display"`
}

type property struct {
	Extension    []extension `json:"extension,omitempty"`
	Code         string      `json:"code"`
	ValueCode    string      `json:"valueCode,omitempty"`
	ValueString  string      `json:"valueString,omitempty"`
	ValueBoolean bool        `json:"valueBoolean,omitempty"`
}

type composition struct {
	// Inactive is stated, since a server may otherwise include the retired codes.
	Inactive bool        `json:"inactive"`
	Include  []inclusion `json:"include"`
}

type inclusion struct {
	System  string        `json:"system"`
	Version string        `json:"version"`
	Concept []fhirConcept `json:"concept,omitempty"`
}

type group struct {
	Source        string    `json:"source"`
	SourceVersion string    `json:"sourceVersion"`
	Target        string    `json:"target"`
	Element       []element `json:"element"`
}

type element struct {
	Code    string   `json:"code"`
	Display string   `json:"display"`
	Target  []target `json:"target"`
}

type target struct {
	Code        string `json:"code"`
	Equivalence string `json:"equivalence"`
	Comment     string `json:"comment,omitempty"`
}
