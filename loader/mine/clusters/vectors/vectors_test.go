package vectors

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"healthlex/graph"
	"healthlex/internal/simd"
)

func TestADrugIsNearerToADrugThanToTheDiseaseItTreats(t *testing.T) {
	var sentences []string
	for _, pair := range [][2]string{{"insulin", "diabetes"}, {"colchicine", "gout"}, {"salbutamol", "asthma"}} {
		words := strings.NewReplacer("DRUG", pair[0]+"/NOUN", "DISEASE", pair[1]+"/NOUN")
		sentences = append(sentences,
			words.Replace("patients/NOUN with/ADP DISEASE were/AUX treated/VERB with/ADP DRUG daily/ADV"),
			words.Replace("a/DET dose/NOUN of/ADP DRUG relieved/VERB severe/ADJ DISEASE"))
	}
	c, found := listed(t, graph.English, sentences, "insulin", "colchicine", "diabetes", "porcine insulin", "unheard of")
	v, err := Embed(t.Context(), c, found)
	if err != nil {
		t.Fatal(err)
	}
	if drug, disease := simd.Dot(v[0], v[1]), simd.Dot(v[0], v[2]); drug < disease+0.3 {
		t.Errorf("insulin has cosine %v with colchicine and %v with diabetes", drug, disease)
	}
	if cosine := simd.Dot(v[0], v[3]); cosine < 0.9 || cosine > 1.0001 {
		t.Errorf("an unseen kind of insulin has cosine %v with it", cosine)
	}
	if v[4] != nil {
		t.Errorf("a term of unseen words has the vector %v", v[4])
	}
}

func TestANumberInWordsIsANumber(t *testing.T) {
	c, found := listed(t, graph.English, []string{"two/NUM doses/NOUN of/ADP IL-2/NOUN"}, "two")
	if newText(c).base[found[0].Uses[0].Start] != anyNumber {
		t.Error("two has contexts of its own, which the 2 of IL-2 would share")
	}
}

func TestReduceAgreesWithAnExactDecomposition(t *testing.T) {
	const rows, width = 150, 40
	random, dense, columns := rand.New(rand.NewPCG(1, 2)), mat.NewDense(rows, width, nil), make([]sparse, width)
	for i := range rows {
		for _, j := range random.Perm(width)[:6] {
			value := 1 + random.Float32()
			dense.Set(i, j, float64(value))
			columns[j].at, columns[j].values = append(columns[j].at, int32(i)), append(columns[j].values, value)
		}
	}
	var svd mat.SVD
	var exact mat.Dense
	svd.Factorize(dense, mat.SVDThin)
	svd.UTo(&exact)
	singular := svd.Values(nil)
	exact.Apply(func(_, j int, x float64) float64 { return x * math.Pow(singular[j], emphasis) }, &exact)

	got, err := reduce(t.Context(), columns, rows)
	if err != nil {
		t.Fatal(err)
	}
	for i := 1; i < rows; i++ {
		a, b := exact.RowView(i-1), exact.RowView(i)
		want := mat.Dot(a, b) / mat.Norm(a, 2) / mat.Norm(b, 2)
		if cosine := float64(simd.Dot(got.Row(i-1), got.Row(i))); math.Abs(cosine-want) > 0.01 {
			t.Fatalf("rows %d and %d have cosine %v, want %v", i-1, i, cosine, want)
		}
	}
}

func TestSmoothingAddsTheNearestNeighbour(t *testing.T) {
	at := func(degrees float64) []float32 {
		y, x := math.Sincos(degrees * math.Pi / 180)
		return []float32{float32(x), float32(y)}
	}
	got, err := smooth(t.Context(), [][]float32{at(0), at(90), nil, at(20), at(100), at(50)})
	if err != nil || got[2] != nil {
		t.Fatalf("got %v, %v", got, err)
	}
	for term, degrees := range map[int]float64{0: 10, 1: 95, 3: 10, 4: 95, 5: 35} {
		if simd.Dot(got[term], at(degrees)) < 0.99999 {
			t.Errorf("term %d is at %v, want %v", term, got[term], at(degrees))
		}
	}
}
