package loader_test

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"healthlex/graph"
	"healthlex/graph/index"
	"healthlex/loader"
	"healthlex/loader/read"
)

func TestLaterPostsAreReadAsTheyWouldBeWithTheStoredOnes(t *testing.T) {
	const titled, untitled = "id,thread,subject,body\n", "id,thread,body\n"
	const asked = `<row Id="1" PostTypeId="1" Title="Gout" AcceptedAnswerId="2"/>`
	const best = `<row Id="2" PostTypeId="2" ParentId="1" Body="Rest"/>`
	for _, c := range []struct{ name, head, stored, later, tail, refusal string }{
		{name: "threads numbered apart", head: titled, stored: "1,1,Gout,a\n2,1,Re: Gout,b\n3,2,Knee,c\n4,3,Hip,d\n", later: "5,3,Re: Hip,e\n6,2,Mine too,f\n7,4,Back,g\n8,4,Re: Back,h\n"},
		{name: "and without subjects", head: untitled, stored: "1,1,a\n2,1,b\n3,2,c\n", later: "4,3,d\n5,3,e\n6,2,f\n"},
		{name: "threads named by their first post", head: titled, stored: "1,1,Gout,a\n2,2,Knee,b\n", later: "3,1,AW: Gout,c\n4,2,A title of its own,d\n5,5,Hip,e\n"},
		{name: "whose own cell is empty", head: titled, stored: "1,,Gout,a\n2,1,Re: Gout,b\n", later: "3,1,AW: Gout,c\n4,1,,d\n"},
		{name: "where another subject leaves it unclear", head: titled, stored: "1,,Gout,a\n", later: "2,1,Knee,b\n", refusal: "a stored question with another subject"},
		{name: "a reply in an unknown thread", head: titled, stored: "1,1,Gout,a\n", later: "2,9,Re: Hip,b\n", refusal: "which no question here or in the source starts"},
		{
			name: "a dump's new answer, and its best one again", head: "<posts>", stored: asked + best,
			later: best + `<row Id="3" PostTypeId="2" ParentId="1" Body="Ice"/>`, tail: "</posts>",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "posts.csv")
			if c.tail != "" {
				path = filepath.Join(t.TempDir(), "Posts.xml")
			}
			posts := func(rows string, opts read.Options) (*graph.Facts, error) {
				check(t, os.WriteFile(path, []byte(c.head+rows+c.tail), 0o600))
				opts.Source = "club"
				results, err := read.Path(t.Context(), path, opts)
				if err != nil {
					return nil, err
				}
				return results[0].Facts, nil
			}
			stored, err := posts(c.stored, read.Options{})
			check(t, err)
			ix := index.Build(&graph.Records{Sources: []*graph.Facts{stored}})
			later, err := posts(c.later, read.Options{Stored: loader.StoredIn(func() *index.Index { return ix }, "club")})
			if c.refusal != "" {
				if err == nil || !strings.Contains(err.Error(), c.refusal) {
					t.Errorf("got %v, want %q", err, c.refusal)
				}
				return
			}
			check(t, err)
			want, err := posts(c.stored+strings.TrimPrefix(c.later, best), read.Options{})
			check(t, err)
			if got := stored.With(later); !reflect.DeepEqual(got.Questions, want.Questions) || !reflect.DeepEqual(got.Answers, want.Answers) {
				t.Errorf("got  %+v %+v\nwant %+v %+v", got.Questions, got.Answers, want.Questions, want.Answers)
			}
		})
	}
}
