package sheet

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"healthlex/internal/input"
)

// Dates reads one column of dates. Whether 01/02/2024 is in January or February
// is settled by the column's other dates, such as 25/02/2024, so all are added
// before any is known.
type Dates struct {
	times []time.Time
	// open are the places in times of dates that read both ways, held day first.
	open      []int
	firstOpen error
	order     dateOrder
	orderLine int
}

type dateOrder uint8

const (
	plain dateOrder = iota // the spelling leaves no doubt, and says nothing of other dates
	dayFirst
	monthFirst
	either
)

// Add reads the date in a row's named column. An empty cell is the zero time.
func (d *Dates) Add(row Row, name string) error {
	text := row.Get(name)
	t, order, err := parseDate(text)
	switch {
	case err != nil:
		return input.At(row.Line, err)
	case order == either:
		if d.open = append(d.open, len(d.times)); d.firstOpen == nil {
			d.firstOpen = input.At(row.Line, ambiguous(text))
		}
	case order != plain && d.order == plain:
		d.order, d.orderLine = order, row.Line
	case order != plain && order != d.order:
		return input.Errorf(row.Line, "found the date %q, but line %d has day and month the other way round: write dates as year-month-day", text, d.orderLine)
	}
	d.times = append(d.times, t)
	return nil
}

// Times returns the dates in the order added, in UTC. Call it once.
func (d *Dates) Times() ([]time.Time, error) {
	if d.order == plain && d.firstOpen != nil {
		return nil, d.firstOpen
	}
	if d.order == monthFirst {
		for _, i := range d.open {
			t := d.times[i]
			d.times[i] = time.Date(t.Year(), time.Month(t.Day()), int(t.Month()), t.Hour(), t.Minute(), t.Second(), t.Nanosecond(), t.Location())
		}
	}
	for i, t := range d.times {
		d.times[i] = t.UTC()
	}
	return d.times, nil
}

func ambiguous(text string) error {
	return fmt.Errorf("found the date %q, which may have the day or the month first: write dates as year-month-day", text)
}

var (
	clockPart   = regexp.MustCompile(`(?i)(?:T|,? +(?:at +)?)(\d{1,2}):(\d\d)(?::(\d\d(?:[.,]\d+)?))? *(?:([ap])\.?m\.?)? *(?:Z|UTC|GMT)?(?:([-+]\d\d):?(\d\d)?)?(?: UTC)?$`)
	numericDate = regexp.MustCompile(`^(\d{1,2})([-/.]) ?(\d{1,2})[-/.] ?(\d{4}|\d\d)$`)
	weekday     = regexp.MustCompile(`(?i)^(mon|tue|wed|thu|fri|sat|sun)[a-z]*[.,]* +`)
	ordinal     = regexp.MustCompile(`(?i)(\d)(st|nd|rd|th)\b( of\b)?`)
	punctuation = strings.NewReplacer("-", " ", "/", " ", ".", " ", ",", " ", "年", " ", "月", " ", "日", " ", "september", "sep", "sept", "sep")

	isoLayouts = []string{time.RFC3339, time.DateOnly, time.DateTime, "2006-01-02T15:04:05"}
	dayLayouts = []string{"2006 1 2", "20060102", "2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006", "2 Jan 06", "Jan 2 06", "2006 Jan 2", "2Jan2006"}
)

func parseDate(text string) (time.Time, dateOrder, error) {
	if text == "" {
		return time.Time{}, plain, nil
	}
	for _, layout := range isoLayouts {
		if t, err := time.Parse(layout, text); err == nil {
			return t, plain, nil
		}
	}
	if t, ok := parseCount(text); ok {
		return t, plain, nil
	}
	dayText, clock, zone, clockOK := cutClock(strings.Join(strings.Fields(text), " "))
	day, order, dayOK := parseDay(dayText)
	if !clockOK || !dayOK {
		return time.Time{}, plain, fmt.Errorf("found %q, want a date such as 2024-03-31 or 2024-03-31 14:05", input.Excerpt(text))
	}
	return time.Date(day.Year(), day.Month(), day.Day(), 0, 0, 0, 0, zone).Add(clock), order, nil
}

// parseCount reads a spreadsheet's day number, or Unix seconds or milliseconds.
// For any date since 1973 their ranges are far apart.
func parseCount(text string) (time.Time, bool) {
	n, err := strconv.ParseFloat(text, 64)
	switch {
	case err != nil:
	case n >= 1e4 && n < 1e5:
		t, err := excelize.ExcelDateToTime(n, false)
		return t.Round(time.Second), err == nil
	case n >= 1e8 && n < 1e10:
		return time.Unix(int64(n), 0), true
	case n >= 1e11 && n < 1e13 && len(text) != len("200601021504"):
		return time.UnixMilli(int64(n)), true
	}
	return time.Time{}, false
}

// cutClock splits the time of day and its zone from the end of text.
func cutClock(text string) (day string, clock time.Duration, zone *time.Location, ok bool) {
	m := clockPart.FindStringSubmatch(text)
	if m == nil {
		return text, 0, time.UTC, true
	}
	hour, minute := number(m[1]), number(m[2])
	seconds, _ := time.ParseDuration("0" + strings.Replace(m[3], ",", ".", 1) + "s")
	ok = hour < 24 && minute < 60 && seconds <= time.Minute
	if m[4] != "" {
		hour %= 12
	}
	if strings.EqualFold(m[4], "p") {
		hour += 12
	}
	offset := number(strings.TrimLeft(m[5], "+-"))*3600 + number(m[6])*60
	if strings.HasPrefix(m[5], "-") {
		offset = -offset
	}
	clock = time.Duration(hour)*time.Hour + time.Duration(minute)*time.Minute + seconds
	return strings.TrimSuffix(text, m[0]), clock, time.FixedZone("", offset), ok
}

// number reads digits that a pattern has matched; none are 0.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

func parseDay(text string) (time.Time, dateOrder, bool) {
	text = weekday.ReplaceAllString(text, "")
	if m := numericDate.FindStringSubmatch(text); m != nil {
		return parseNumericDay(m[1]+" "+m[3]+" "+m[4], m[2] == ".", "2006"[4-len(m[4]):])
	}
	text = punctuation.Replace(strings.ToLower(ordinal.ReplaceAllString(text, "$1")))
	text = strings.Join(strings.Fields(text), " ")
	for _, layout := range dayLayouts {
		if t, err := time.Parse(layout, text); err == nil {
			return t, plain, true
		}
	}
	return time.Time{}, plain, false
}

// parseNumericDay reads a date that ends with its year. Countries that write
// dots in dates put the day first.
func parseNumericDay(text string, dotted bool, yearLayout string) (time.Time, dateOrder, bool) {
	byDay, dayErr := time.Parse("2 1 "+yearLayout, text)
	byMonth, monthErr := time.Parse("1 2 "+yearLayout, text)
	switch {
	case dayErr != nil:
		return byMonth, monthFirst, monthErr == nil
	case byDay.Equal(byMonth):
		return byDay, plain, true
	case monthErr != nil, dotted:
		return byDay, dayFirst, true
	}
	return byDay, either, true
}
