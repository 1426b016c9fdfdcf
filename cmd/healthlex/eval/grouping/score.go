// Package grouping scores terms and their clusters against reference groups.
//
// B-cubed follows Bagga and Baldwin (1998). Adjusted mutual information follows
// Vinh, Epps and Bailey (2010), over the arithmetic mean of the two entropies
// as scikit-learn has it.
package grouping

import (
	"math"
	"slices"
)

// Score compares a partition with the true one.
type Score struct {
	// Precision, Recall and F are B-cubed.
	Precision float64 `json:"precision"`
	Recall    float64 `json:"recall"`
	F         float64 `json:"f"`
	// AMI is 1 for equal partitions, and about 0 for one drawn by chance.
	AMI float64 `json:"ami"`
}

// Compare takes each item's true group and found cluster, for one item or more.
func Compare[G, C comparable](truth []G, found []C) Score {
	groupOf, groups := tally(truth)
	clusterOf, clusters := tally(found)
	both := make([][2]int, len(truth))
	for i := range both {
		both[i] = [2]int{groupOf[i], clusterOf[i]}
	}
	cellOf, cells := tally(both)
	var s Score
	n := float64(len(truth))
	for i := range truth {
		s.Precision += float64(cells[cellOf[i]]) / float64(clusters[clusterOf[i]]) / n
		s.Recall += float64(cells[cellOf[i]]) / float64(groups[groupOf[i]]) / n
	}
	s.F = 2 * s.Precision * s.Recall / (s.Precision + s.Recall)
	switch {
	case len(cells) == len(groups) && len(cells) == len(clusters):
		s.AMI = 1
	case len(clusters) > 1 && len(clusters) < len(truth): // or else it is just what chance gives
		sum, chance := entropy(groups, n)+entropy(clusters, n), expectedInformation(groups, clusters, len(truth))
		s.AMI = (sum - entropy(cells, n) - chance) / (sum/2 - chance)
	}
	return s
}

// tally numbers the labels in order of appearance, and counts each.
func tally[T comparable](labels []T) (numbers, sizes []int) {
	seen := map[T]int{}
	for _, label := range labels {
		if _, ok := seen[label]; !ok {
			seen[label], sizes = len(sizes), append(sizes, 0)
		}
		numbers = append(numbers, seen[label])
		sizes[seen[label]]++
	}
	return numbers, sizes
}

func entropy(sizes []int, n float64) float64 {
	sum := 0.0
	for _, size := range sizes {
		sum -= float64(size) / n * math.Log(float64(size)/n)
	}
	return sum
}

// expectedInformation is the mean mutual information of all partitions with
// these sizes, in which each overlap is hypergeometric.
func expectedInformation(groups, clusters []int, n int) float64 {
	logFactorial := make([]float64, n+1)
	for i := range logFactorial {
		logFactorial[i], _ = math.Lgamma(float64(i + 1))
	}
	logChoose := func(n, k int) float64 { return logFactorial[n] - logFactorial[k] - logFactorial[n-k] }
	sum, sorted := 0.0, slices.Sorted(slices.Values(clusters))
	for _, a := range groups {
		part := 0.0
		for i, b := range sorted {
			if i == 0 || b != sorted[i-1] {
				part = 0
				for k := max(1, a+b-n); k <= min(a, b); k++ {
					chance := math.Exp(logChoose(a, k) + logChoose(n-a, b-k) - logChoose(n, b))
					part += chance * float64(k) / float64(n) * math.Log(float64(n*k)/float64(a*b))
				}
			}
			sum += part
		}
	}
	return sum
}
