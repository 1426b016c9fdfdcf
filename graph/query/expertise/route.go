// Routing ranks users by how likely each is to write a new question's best answer:
//
//	∛(presence² × pace × quality × affinity)
//
// Presence sums the days on which the user answered, each fading by a power of
// its age. Pace is one more than their answers of the last 60 days. Quality is
// their share of best answers, and affinity the likeness of the questions that
// they answered to this one; both are ratios to the average, shrunk towards 1.
//
// The powers were chosen on the earlier questions of three forums, where who is
// about foretells most. Pace adds little there on average, but it makes the
// ranking fall behind a plain count of recent answers less often.

package expertise

import (
	"math"
	"sort"

	"healthlex/graph"
)

const (
	// presenceDays is the age at which a day's presence has fallen to about a third.
	presenceDays = 14
	paceDays     = 60
	// qualityPrior and affinityPrior are how many average answers each user is
	// taken to have written besides their own.
	qualityPrior  = 3
	affinityPrior = 5
	// conceptLikeness is what it adds to a question's cosine to be about all
	// the concepts of the text.
	conceptLikeness = 0.5
	// strangerShare scales the score of a user who has answered nothing like the text.
	strangerShare = 0.5
	// unversedShare does so for one who has answered on none of its concepts, where others have.
	unversedShare = 0.2
	// halfScore sets the scale of scores: an average user who answers every
	// fifth day has about 0.5.
	halfScore = 7
)

// setReadiness takes the users of one forum.
func setReadiness(users []user) {
	var helps, bests int
	for i := range users {
		helps += len(users[i].helps)
		bests += users[i].bests()
	}
	for i := range users {
		u, quality := &users[i], 1.0
		if bests > 0 {
			quality = lift(float64(u.bests()), float64(bests)/float64(helps), len(u.helps), qualityPrior)
		}
		presence := u.presence()
		u.readiness = math.Cbrt(presence * presence * u.pace() * quality)
	}
}

// lift is the ratio of the mean of count values to the mean of all, shrunk towards 1.
func lift(sum, mean float64, count int, prior float64) float64 {
	return (sum/mean + prior) / (float64(count) + prior)
}

func (u *user) bests() int {
	count := 0
	for _, h := range u.helps {
		if h.best {
			count++
		}
	}
	return count
}

// presence counts a day once, since ten answers in one sitting promise less
// than one on each of ten days. Each undated answer is a day of its own.
func (u *user) presence() float64 {
	sum, previous := 0.0, -1.0
	for _, h := range u.helps {
		if day := math.Floor(h.age); day != previous || !h.dated {
			sum += math.Pow(1+h.age/presenceDays, -1.5)
			previous = day
		}
	}
	return sum
}

func (u *user) pace() float64 {
	return float64(1 + sort.Search(len(u.helps), func(i int) bool { return u.helps[i].age > paceDays }))
}

// ForText ranks the users who should see a question with this text and these
// concepts; either may be empty. It leaves out each forum in which no answered
// question shares a word or a concept with it.
func (x *Index) ForText(text string, concepts []graph.ConceptNo, first int) []Expertise {
	likeness, versed := x.likeness(text, concepts)
	var results []Expertise
	for _, r := range leaders(x.route(likeness, versed), first) {
		results = append(results, x.explain(r, func(h help) float64 { return likeness[h.thread] }))
	}
	return results
}

// likeness returns how like the text each thread is, leaving out those that are not at
// all, and the users who have answered on one of its concepts.
func (x *Index) likeness(text string, concepts []graph.ConceptNo) (likeness map[int32]float64, versed map[int32]bool) {
	likeness, versed = x.words().match(text, len(x.threads)), map[int32]bool{}
	concepts = distinct(concepts)
	for _, concept := range concepts {
		for no, relevance := range x.threadsUnder(concept) {
			likeness[no] += conceptLikeness * relevance / float64(len(concepts))
			for _, h := range x.threads[no].helpers {
				versed[h.user] = true
			}
		}
	}
	return likeness, versed
}

// likenessUnit makes likenesses whole numbers, whose sums do not depend on the
// order in which a map gives them.
const likenessUnit = 1e-9

func (x *Index) route(likeness map[int32]float64, versed map[int32]bool) []ranked {
	var total int64
	sums, forums := make([]int64, len(x.users)), map[*span]bool{}
	for no, amount := range likeness {
		units := int64(math.Ceil(amount / likenessUnit))
		for _, h := range x.threads[no].helpers {
			sums[h.user] += units
			total += units
			forums[x.users[h.user].forum] = true
		}
	}
	if total == 0 {
		return nil
	}
	mean := float64(total) / float64(x.helpCount)
	var candidates []ranked
	for no := range x.users {
		u := &x.users[no]
		if len(u.helps) == 0 || !forums[u.forum] {
			continue
		}
		score := u.readiness * math.Cbrt(lift(float64(sums[no]), mean, len(u.helps), affinityPrior))
		switch {
		case len(versed) > 0 && !versed[int32(no)]:
			score *= unversedShare
		case sums[no] == 0:
			score *= strangerShare
		}
		candidates = append(candidates, ranked{int32(no), shrink(score, halfScore)})
	}
	return candidates
}
