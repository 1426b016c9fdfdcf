package read

import (
	"fmt"
	"strings"
	"testing"
)

// BenchmarkPath reads 100,000 concepts with 400,000 terms, or 100,000 questions, in no order.
func BenchmarkPath(b *testing.B) {
	const rows, step = 100_000, 7919
	body := strings.Repeat("my chest hurts when I climb the stairs ", 10)
	for _, c := range []struct{ name, header, row string }{
		{"terms.tsv", "id\tterm\tlay\tsynonyms\tparent\ttype\n", "C%07[1]d\tchronic disorder %[1]d\tlay name %[1]d\tother name %[1]d|old name %[1]d\tC%07[2]d\tT047\n"},
		{"terms.obo", "ontology: x\n", "\n[Term]\nid: X:%[1]d\nname: chronic disorder %[1]d\nsynonym: \"lay name %[1]d\" EXACT layperson []\n" +
			"synonym: \"other name %[1]d\" EXACT []\nsynonym: \"old name %[1]d\" BROAD []\nxref: UMLS:C%07[1]d\nis_a: X:%[2]d ! parent\n"},
		{"sct2_Description.txt", "id\teffectiveTime\tactive\tmoduleId\tconceptId\tlanguageCode\ttypeId\tterm\n",
			"%[1]d1\t20200131\t1\t1\t%[1]d\ten\t900000000000003001\tchronic disorder %[1]d (disorder)\n%[1]d2\t20200131\t1\t1\t%[1]d\ten\t900000000000013009\tlay name %[1]d\n" +
				"%[1]d3\t20200131\t1\t1\t%[1]d\ten\t900000000000013009\tother name %[1]d\n%[1]d4\t20200131\t1\t1\t%[1]d\ten\t900000000000013009\told name %[2]d\n"},
		{"questions.csv", "id,subject,body,user,date\n", "%[1]d,Question %[1]d,\"Well, " + body + "\",%[2]d,2024-03-25\n"},
		{"questions.jsonl", "", `{"id": %[1]d, "subject": "Question %[1]d", "body": "` + body + `", "user": %[2]d, "date": "2024-03-25"}` + "\n"},
	} {
		b.Run(c.name, func(b *testing.B) {
			content := []byte(c.header)
			for i := range rows {
				content = fmt.Appendf(content, c.row, i*step%rows, i*step%rows/8)
			}
			path := files{c.name: string(content)}.save(b)
			b.SetBytes(int64(len(content)))
			b.ReportAllocs()
			for b.Loop() {
				readOne(b, path, Options{})
			}
		})
	}
}
