package main

import (
	"fmt"
	"strings"
	"sync"
	"testing"

	"healthlex/internal/testing/neo4jtest"
)

// roomyVocabulary is large enough for a few posts to go into the journal. Its other concepts are chemicals, which get no vectors.
func (h *harness) roomyVocabulary() string {
	rows := "id,term,parent,type\nJ:1,arthritis,,T047\nJ:2,gout,J:1,T047\n"
	for i := range 4000 {
		rows += fmt.Sprintf("Q:%d,compound %[1]d,,T109\n", i)
	}
	return h.file("joints.csv", rows)
}

const (
	clubHeader = "id,parent,user,date,best,subject,body\n"
	clubPosts  = "1,,pat,2020-01-01,,Gout,My gout is back\n2,1,ann,2020-01-02,yes,,Rest the toe\n"
	laterPosts = "3,2,pat,2020-03-03,,,Thank you\n4,,zed.q,2020-03-04,,zed.subject,I have zedalgia and arthritis\n5,4,ann,2020-03-05,,,See a doctor\n"
)

func TestAppendGivesWhatALoadOfAllPostsWould(t *testing.T) {
	c := neo4jtest.Empty(t)
	h, driver := harnessOn(t, c), neo4jtest.Driver(t, c)
	h.file("club/users.csv", "id,joined,physician\nann,2019-05-01,yes\n")
	h.file("club/posts.csv", clubHeader+clubPosts)
	h.run("load", h.roomyVocabulary(), h.dir+"/club")
	edited := strings.Replace(clubPosts, "Rest the toe", "Rest the foot", 1)
	h.run("load", "--append", "--source", "club", h.file("monday.csv", clubHeader+laterPosts))
	h.run("load", "--append", "--source", "club", h.file("tuesday.csv", clubHeader+strings.SplitAfter(edited, "\n")[1]))
	h.run("load", "--append", "--source", "club", h.file("wednesday.csv", "id,thread,user,subject,body\n6,1,pat,Re: Gout,It helped\n7,7,pat,Knee,Is it arthritis?\n"))
	asFloats := strings.NewReplacer("3,2,", "3.0,2.0,", "\n4,", "\n4.0,").Replace(laterPosts)
	if out := h.run("load", "--append", "--source", "club", h.file("again.csv", clubHeader+asFloats)); !strings.Contains(out, "nothing to write") {
		t.Errorf("the same posts again gave\n%s", out)
	}
	h.expect(`MATCH (a:Answer)-[:ANSWERS]->(q) RETURN a.id, q.id ORDER BY a.id`, "club:2,club:1", "club:3,club:1", "club:5,club:4", "club:6,club:1")
	h.expect(`MATCH (s:HealthlexState) RETURN s.json CONTAINS '"Folded":0,"End":3'`, "true")
	h.fail("load its whole file again", "load", "--append", h.dir+"/joints.csv")
	h.fail("is a vocabulary", "load", "--append", "--source", "joints", h.dir+"/monday.csv")
	h.fail(`the thread "99", which no question`, "load", "--append", "--source", "club", h.file("lost.csv", "id,thread,subject,body\n8,99,Re: Hip,Me too\n"))
	appended := neo4jtest.Projection(t, driver)

	h.run("unload", "club")
	h.file("club/posts.csv", clubHeader+edited+laterPosts+"6,1,pat,,,Re: Gout,It helped\n7,,pat,,,Knee,Is it arthritis?\n")
	h.run("load", h.dir+"/club")
	neo4jtest.SameProjection(t, appended, neo4jtest.Projection(t, driver))
}

func TestForgetReachesAppendedPostsAndTheirVectors(t *testing.T) {
	h := newEmbedded(t)
	h.file("club/posts.csv", clubHeader+clubPosts)
	h.run("load", h.roomyVocabulary(), h.dir+"/club")
	later := h.file("later.csv", clubHeader+laterPosts+"6,,pat,2020-03-06,,Insomnia,I lie awake for hours.\n")
	h.run("load", "--append", "--source", "club", later)
	stored := []string{"arthritis", "gout", "Gout\nMy gout is back", "Rest the toe"}
	h.expectVectors(stored...) // the new ones are in the journal
	h.expectEncoded(0)
	if out := h.run("query", asleep); !strings.Contains(out, "club:6") {
		t.Errorf("by its meaning, got %s", out)
	}
	h.run("forget", "club:zed.q")
	h.expectVectors(append(stored, "Thank you", "See a doctor", "Insomnia\nI lie awake for hours.")...)
	if out := h.run("load", "--append", "--source", "club", later); !strings.Contains(out, "of users who were forgotten") {
		t.Errorf("appending them again gave\n%s", out)
	}
	if got := traces(t, h.connection); len(got) > 0 {
		t.Errorf("the database holds %v", got)
	}
}

// There are enough posts for the journal to be folded while they come.
func TestTwoServersTakeAFeedDuringHeavyQuerying(t *testing.T) {
	const senders, calls, inCall = 4, 15, 8
	h := newHarness(t)
	h.run("load", h.goutVocabulary())
	h.fail("kept for curators", "token", "add", "forum", "--feed", "curators")
	token, servers := strings.TrimSpace(h.run("token", "add", "forum", "--feed", "club")), []*serverProcess{h.startServer("serve"), h.startServer("serve")}
	servers[0].token, servers[1].token = token, token
	var sending sync.WaitGroup
	for sender := range senders {
		sending.Go(func() {
			for call := range calls {
				questions := ""
				for i := range inCall {
					questions += fmt.Sprintf(`{id: "%d-%d-%d", subject: "Gout", user: "pat"} `, sender, call, i)
				}
				const fields = `questions { tags { concept { id } } } answers { question { answerCount } }`
				answer := fmt.Sprintf(`{id: "r%d-%d", question: "%[1]d-%[2]d-0", body: "Rest the gout.", user: "ann"}`, sender, call)
				if got := servers[sender%2].post(`mutation { addPosts(questions: [` + questions + `], answers: ` + answer + `) { ` + fields + ` } }`); strings.Count(got, "J:2") != inCall {
					t.Errorf("got %s", got)
				}
				if got := servers[call%2].post(`{ similarQuestions(text: "gout") { score } experts(text: "gout") { score } answers(text: "gout") { score } }`); !strings.HasPrefix(got, `{"data":`) {
					t.Errorf("got %s", got)
				}
			}
		})
	}
	sending.Wait()
	awaitText(t, `"Folded":`, func() string {
		return strings.ReplaceAll(strings.ReplaceAll(h.rows(`MATCH (s:HealthlexState) RETURN s.json`), `""`, `"`), `"Folded":0`, "")
	})
	for _, s := range servers {
		awaitText(t, fmt.Sprintf(`{"all":{"totalCount":%d},"answered":{"totalCount":%d}}`, senders*calls*inCall, senders*calls), func() string {
			return s.post(`{ all: questions(concepts: ["J:1"]) { totalCount } answered: questions(answered: true) { totalCount } }`)
		})
	}
	if got := servers[0].post(`mutation { setLayName(id: "J:2", text: "sore toe") { id } }`); !strings.Contains(got, "curator's token") {
		t.Errorf("a feed's token gave %s", got)
	}
	if out := h.run("db", "repair"); !strings.Contains(out, "0 added, 0 changed, 0 removed") {
		t.Errorf("a repair gave\n%s", out)
	}
}

func TestAppendFinishesALoadThatWasCutShort(t *testing.T) {
	h := newHarness(t)
	h.run("load", h.roomyVocabulary(), h.file("club.csv", clubHeader+clubPosts))
	for _, again := range [][]string{
		{"--append", h.file("later.csv", clubHeader+laterPosts)},
		{"--append", h.dir + "/later.csv"},
		{h.file("all.csv", clubHeader+clubPosts+laterPosts+"6,1,ann,2020-03-06,,,Ice\n")},
	} {
		h.run("cypher", "--write", `MATCH (s:HealthlexState) SET s.json = replace(replace(s.json, '"Loading":[]', '"Loading":null'), '"Loading":null', '"Loading":[{"Name":"club"}]')`)
		if out := h.run("sources"); !strings.Contains(out, "incomplete") {
			t.Fatalf("the source is not marked:\n%s", out)
		}
		h.run(append([]string{"load", "--source", "club"}, again...)...)
		if out := h.run("sources"); strings.Contains(out, "incomplete") {
			t.Errorf("after %q:\n%s", again, out)
		}
	}
}

func TestAFoldKeepsTheVectorsOfASourceThatBeganWithNoText(t *testing.T) {
	h := newEmbedded(t)
	h.run("load", h.roomyVocabulary(), h.file("club.csv", clubHeader+"1,,pat,2020-01-01,,痛风,我的痛风又犯了\n"))
	h.run("load", "--append", "--source", "club", h.file("later.csv", clubHeader+"6,,pat,2020-03-06,,Insomnia,I lie awake for hours.\n"))
	h.run("load", h.file("signs.obo", "[Term]\nid: S:1\nname: limp\n"))
	h.expectVectors("arthritis", "gout", "limp", "Insomnia\nI lie awake for hours.")
}
