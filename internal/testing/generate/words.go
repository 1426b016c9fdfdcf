package generate

import "strings"

var (
	roots = strings.Fields(`aden angi arthr bronch cardi cephal cerebr chol chondr col cost crani cyst cyt derm encephal enter
		erythr fibr gastr gloss gluc hem hepat hyster kerat lapar laryng leuk lip lymph mast melan mening myel nephr neur
		ophthalm oste ot pancreat pharyng phleb pleur pneum proct pulmon pyel radicul retin rhin sarc scler splen spondyl
		stomat thorac thromb thyr trache`)
	endings = strings.Fields(`al algia ectomy emia genic gram ic itis lysis megaly oid oma opathy osis plasia plasty rrhea
		scopy spasm trophy`)
)

// word returns a different word for each number, and a longer one for a higher number.
func word(n int) string {
	var w strings.Builder
	ending := endings[(n+n/len(roots))%len(endings)]
	w.WriteString(roots[n%len(roots)])
	for n /= len(roots) * len(endings); n > 0; n /= len(roots) {
		n--
		w.WriteString("o" + roots[n%len(roots)])
	}
	return w.String() + ending
}

var frames = []string{
	"What can I do about %s?", "I was told last week that I have %s.", "Is %s something to worry about?",
	"My doctor mentioned %s but did not explain it.", "Has anyone here had %s for a long time?", "The report says %s.",
	"It started with %s about a month ago.", "How long does %s usually last?", "They found no %s at all.",
}

var asides = []string{
	"I am not sure who else to ask.", "It seems to get worse in the evening.", "Any advice would be very welcome.",
	"My next appointment is not until spring.", "I have tried resting and drinking more water.", "Thanks for reading.",
}
