// Routing ranks the users who have answered on a question's subject by
//
//	subject × ∛(presence² × pace × quality)
//
// Subject sums how like the question those that they answered are. Presence sums
// the days on which the user answered, each fading by a power of its age. Pace is
// one more than their answers of the last 60 days. Quality is their share of best
// answers, as a ratio to the average that is shrunk towards 1.
//
// Activity alone foretells slightly better who will answer, but it puts forward
// people who have written nothing on the subject.

package expertise

import (
	"maps"
	"math"
	"slices"
	"sort"
	"time"
)

const (
	// presenceDays is the age at which a day's presence has fallen to about a third.
	presenceDays = 14
	paceDays     = 60
	// qualityPrior is how many average answers each user is taken to have written besides their own.
	qualityPrior = 3
	// halfScore sets the scale of scores: an average user who answers every
	// fifth day, and has answered one close question, has about 0.5.
	halfScore = 2
)

// readiness is the part of a routing score that is the same for any text.
func (a *Activity) readiness(no int32) float64 {
	u, quality := a.users.at(no), 1.0
	forum := a.forums[u.source]
	if forum.bests > 0 {
		quality = lift(float64(u.bests()), float64(forum.bests)/float64(forum.helps), len(u.helps), qualityPrior)
	}
	presence := u.presence(forum.last)
	return math.Cbrt(presence * presence * u.pace(forum.last) * quality)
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
func (u *user) presence(now time.Time) float64 {
	sum, previous := 0.0, -1.0
	for _, h := range u.helps {
		age := days(h.date, now)
		if day := math.Floor(age); day != previous || !h.dated {
			faded := 1 + age/presenceDays
			sum += 1 / (faded * math.Sqrt(faded))
			previous = day
		}
	}
	return sum
}

func (u *user) pace(now time.Time) float64 {
	return float64(1 + sort.Search(len(u.helps), func(i int) bool { return days(u.helps[i].date, now) > paceDays }))
}

// ForText ranks the users who should see a question. Each has answered one on its subject, so there may be none.
func (x *Index) ForText(q Query, first int) []Expertise {
	likeness := x.onSubject(q)
	var results []Expertise
	for _, r := range x.leaders(x.route(likeness), first) {
		e := x.explain(r, func(h help) float64 { return likeness[h.thread] })
		e.Readiness = x.readiness(r.user)
		results = append(results, e)
	}
	return results
}

func (x *Index) route(likeness map[int32]float64) []ranked {
	sums := map[int32]float64{}
	for _, no := range slices.Sorted(maps.Keys(likeness)) { // a sum in the map's order would vary in its last digit
		for _, h := range x.threads.at(no).helpers {
			sums[h.user] += likeness[no]
		}
	}
	candidates := make([]ranked, 0, len(sums))
	for no, sum := range sums {
		candidates = append(candidates, ranked{no, shrink(x.readiness(no)*sum, halfScore)})
	}
	return candidates
}
