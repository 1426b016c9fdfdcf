package text

// Distance counts the insertions, deletions, substitutions and swaps of
// neighbouring code points that turn a into b (the optimal string alignment
// distance). Any distance over limit is returned as limit+1.
func Distance(a, b string, limit int) int {
	s, t := []rune(a), []rune(b)
	if len(s)-len(t) > limit || len(t)-len(s) > limit {
		return limit + 1
	}
	width := len(t) + 1
	var small [3 * 32]int
	cells := small[:]
	if 3*width > len(cells) {
		cells = make([]int, 3*width)
	}
	older, above, row := cells[:width], cells[width:2*width], cells[2*width:3*width]
	for j := range above {
		above[j] = j
	}
	for i := range s {
		row[0] = i + 1
		least := row[0]
		for j := range t {
			d := above[j]
			if s[i] != t[j] {
				d = 1 + min(d, above[j+1], row[j])
			}
			if i > 0 && j > 0 && s[i] == t[j-1] && s[i-1] == t[j] {
				d = min(d, older[j-1]+1)
			}
			row[j+1], least = d, min(least, d)
		}
		if least > limit {
			return limit + 1
		}
		older, above, row = above, row, older
	}
	return min(above[len(t)], limit+1)
}
