package stackexchange

import (
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"golang.org/x/text/encoding/unicode"

	"healthlex/graph"
	"healthlex/internal/testing/realdata"
)

const (
	usersXML = `<users>
<row Id="-1" DisplayName="Community" />
<row Id="7" CreationDate="2020-01-02T03:04:05.600" DisplayName="Ann" Location="Leeds" Age="41" AboutMe="I have gout" />
</users>`
	postsXML = `<?xml version="1.0" encoding="utf-8"?>
<posts>
<row Id="2" PostTypeId="2" ParentId="1" OwnerUserId="8" Body="&lt;p&gt;Rest it.&lt;/p&gt;" />
<row Id="1" PostTypeId="1" AcceptedAnswerId="2" OwnerUserId="7" Title="Is &lt;5 &amp; sore bad?" Tags="&lt;gout&gt;&lt;foot-pain&gt;" />
<row Id="3" PostTypeId="2" ParentId="1" OwnerUserId="-1" />
<row Id="4" PostTypeId="2" ParentId="99" OwnerUserId="7" />
<row Id="5" PostTypeId="1" Tags="|sleep|c++|" />
<row Id="6" PostTypeId="5" OwnerUserId="9" />
</posts>`
)

func read(t *testing.T, users, posts io.Reader) (*graph.Facts, graph.Skips) {
	t.Helper()
	var dump Dump
	if err := dump.ReadPosts("Posts.xml", posts); err != nil {
		t.Fatal(err)
	}
	if err := dump.ReadUsers("Users.xml", users); err != nil {
		t.Fatal(err)
	}
	return dump.Facts()
}

func TestDumpKeepsOwnerlessPostsAndOrphansAndNothingPersonal(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.Replace(postsXML, "utf-8", "utf-16", 1))
	if err != nil {
		t.Fatal(err)
	}
	want := &graph.Facts{
		Source: graph.Source{Format: graph.FormatStackExchange, Licence: "CC BY-SA"},
		Questions: []graph.Question{
			{ID: "1", Subject: "Is <5 & sore bad?", Communities: []string{"gout", "foot-pain"}, User: "7"},
			{ID: "5", Communities: []string{"sleep", "c++"}},
		},
		Answers: []graph.Answer{
			{ID: "2", Question: "1", Body: "Rest it.", User: "8", Best: true},
			{ID: "3", Question: "1"},
			{ID: "4", User: "7"},
		},
		Users: []graph.User{{ID: "7", Joined: time.Date(2020, 1, 2, 3, 4, 5, 6e8, time.UTC)}, {ID: "8"}},
	}
	wantSkips := graph.Skips{
		"answers kept without their question":          1,
		"posts kept without an owner":                  2,
		"posts that are neither questions nor answers": 1,
		"users known only from their posts":            1,
	}
	for name, posts := range map[string]string{"plain": postsXML, "with a byte order mark": "\ufeff" + postsXML, "UTF-16": utf16} {
		facts, skips := read(t, strings.NewReader(usersXML), strings.NewReader(posts))
		if !reflect.DeepEqual(facts, want) || !reflect.DeepEqual(skips, wantSkips) {
			t.Errorf("%s: got %+v, %v\nwant %+v, %v", name, facts, skips, want, wantSkips)
		}
	}
}

func TestDeletedAndPlantedPostsAreLeftOutAndCounted(t *testing.T) {
	facts, skips := read(t, strings.NewReader(usersXML), strings.NewReader(`<posts>
<row Id="1" PostTypeId="1" OwnerUserId="7" />
<row Id="2" PostTypeId="1" DeletionDate="2021-01-01T00:00:00.000" />
<row Id="1000000001" PostTypeId="1" OwnerUserId="-1" />
<row Id="1000000010" PostTypeId="2" ParentId="1000000001" OwnerUserId="-1" />
<row Id="1000000011" PostTypeId="2" ParentId="1" OwnerUserId="7" />
</posts>`))
	want := graph.Skips{"deleted posts": 1, "invented posts that the publisher plants in its dumps": 2}
	if len(facts.Questions) != 1 || len(facts.Answers) != 1 || !reflect.DeepEqual(skips, want) {
		t.Errorf("got %+v, %v, want one question, one answer and %v", facts, skips, want)
	}
}

func TestAControlCharacterInAPostIsASpace(t *testing.T) {
	const times = 300 // enough for references to lie across the ends of buffers
	posts := `<posts><row Id="1" PostTypeId="1" Body="` + strings.Repeat("a&#x0E;b&#x1;&#27;&#xFFFF;&#x41;&#65;&#xA;", times) + `"/></posts>`
	for _, r := range []io.Reader{strings.NewReader(posts), iotest.OneByteReader(strings.NewReader(posts))} {
		facts, _ := read(t, strings.NewReader(usersXML), r)
		if got, want := facts.Questions[0].Body+" ", strings.Repeat("a b AA ", times); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestBadPostsAreRefusedWithTheirLine(t *testing.T) {
	for _, c := range []struct{ name, posts, want string }{
		{"empty", "", "Posts.xml:1: found no XML elements"},
		{"no rows", "<posts></posts>", "found no questions or answers"},
		{"cut at a line end", strings.TrimSuffix(postsXML, "</posts>"), "Posts.xml:9: the file is cut off"},
		{"cut inside a row", postsXML[:80], "Posts.xml:3: the file is cut off"},
		{"another file", usersXML, "Posts.xml:1: found <users>, want <posts>"},
		{"another element", "<posts>\n<post/></posts>", "Posts.xml:2: found <post>, want <row>"},
		{"no id", "<posts>\n<row/></posts>", "Posts.xml:2: found a row with no Id"},
		{"a long id", `<posts><row Id="` + strings.Repeat("1", 2001) + `"/></posts>`, "Id of 2001 bytes"},
		{"no type", `<posts><row Id="1"/></posts>`, "post 1 with no PostTypeId"},
		{"a repeated id", strings.Replace(postsXML, `Id="4"`, `Id="3"`, 1), "Posts.xml:6: found Id 3 a second time"},
		{"a bad date", `<posts><row Id="1" CreationDate="soon"/></posts>`, `found CreationDate "soon"`},
		{"a bare ampersand", `<posts><row Title="a & b"/></posts>`, "Posts.xml:1: found broken XML"},
	} {
		err := new(Dump).ReadPosts("Posts.xml", strings.NewReader(c.posts))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.name, err, c.want)
		}
	}
}

func TestHTMLBecomesText(t *testing.T) {
	for _, c := range []struct{ name, markup, want string }{
		{"blocks are lines", "<p>No rash</p>\n\n<ul><li>fever</li><li>cough</li></ul>", "No rash\nfever\ncough"},
		{"inline tags split no word", `<b>head</b>ache, <a href="http://x">see</a>`, "headache, see"},
		{"a wrapped paragraph is one line", "<p>chest\npain</p>", "chest pain"},
		{"preformatted lines stay lines", "<pre><code>a  b\nc</code></pre>d\ne", "a b\nc\nd e"},
		{"entities are decoded once", "&lt;5&nbsp;mg &amp;amp;", "<5 mg &amp;"},
		{"cells are kept apart", "<table><tr><td>a</td><td>b</td></tr></table>", "a b"},
		{"images and comments leave nothing", `a<img alt="x"><!-- y -->b`, "a b"},
	} {
		if got := plainText(c.markup); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestRealDumps(t *testing.T) {
	for _, c := range []struct {
		forum                             string
		questions, answers, acceptedUsers int
	}{{"beer", 591, 1398, 125}, {"cardano", 1042, 1496, 134}, {"health", 3439, 2683, 264}} {
		facts, _ := read(t, unzip(t, c.forum+"/Users.xml.gz"), unzip(t, c.forum+"/Posts.xml.gz"))
		accepted := map[string]bool{}
		for _, answer := range facts.Answers {
			if answer.Best && answer.User != "" {
				accepted[answer.User] = true
			}
		}
		if len(facts.Questions) != c.questions || len(facts.Answers) != c.answers || len(accepted) != c.acceptedUsers {
			t.Errorf("got %d questions, %d answers, %d users accepted; want %+v", len(facts.Questions), len(facts.Answers), len(accepted), c)
		}
	}
}

func unzip(t *testing.T, name string) io.Reader {
	t.Helper()
	packed, err := os.ReadFile(realdata.Path(t, "forums/"+name))
	if err != nil {
		t.Fatal(err)
	}
	text, err := gzip.NewReader(strings.NewReader(string(packed)))
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func FuzzReadPosts(f *testing.F) {
	f.Add(postsXML)
	f.Fuzz(func(t *testing.T, posts string) {
		var dump Dump
		if dump.ReadPosts("Posts.xml", strings.NewReader(posts)) != nil {
			return
		}
		facts, _ := dump.Facts()
		for _, answer := range facts.Answers {
			if _, found := dump.accepted[answer.Question]; !found && (answer.Question != "" || answer.Best) {
				t.Errorf("answer %+v leans on a missing question", answer)
			}
		}
	})
}

func ExampleDump() {
	var dump Dump
	posts := `<posts><row Id="1" PostTypeId="1" Title="Gout?" Body="&lt;p&gt;My toe hurts.&lt;/p&gt;" /></posts>`
	if err := dump.ReadPosts("Posts.xml", strings.NewReader(posts)); err != nil {
		fmt.Println(err)
	}
	facts, skips := dump.Facts()
	fmt.Println(facts.Questions[0].Body, skips)
	// Output: My toe hurts. map[posts kept without an owner:1]
}
