package expertise

import "time"

// Month is what a user posted in one calendar month.
type Month struct {
	// Start is the first instant of the month, in UTC.
	Start              time.Time
	Questions, Answers int
}

// post is a dated question or answer.
type post struct {
	month    int32
	question bool
}

// monthOf counts months from January of year 0.
func monthOf(date time.Time) int32 {
	year, month, _ := date.UTC().Date()
	return int32(year*12 + int(month) - 1)
}

// Timeline returns every month from the one in which the user joined, or first
// posted, to that of the forum's last post. It is empty for an unknown user
// and where there are no dates. The id is global.
func (a *Activity) Timeline(id string) []Month {
	no, found := a.users.find(id)
	if !found || a.forums[a.users.at(no).source].last.IsZero() {
		return nil
	}
	u := a.users.at(no)
	last := monthOf(a.forums[u.source].last)
	first := last + 1
	if !u.joined.IsZero() {
		first = min(first, monthOf(u.joined))
	}
	for _, p := range u.posts {
		first = min(first, p.month)
	}
	months := make([]Month, last+1-first)
	for i := range months {
		months[i].Start = time.Date(0, time.Month(int(first)+i+1), 1, 0, 0, 0, 0, time.UTC)
	}
	for _, p := range u.posts {
		switch {
		case p.month > last: // a stray date
		case p.question:
			months[p.month-first].Questions++
		default:
			months[p.month-first].Answers++
		}
	}
	return months
}
