package mapped

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"
	"time"
)

type point struct {
	x uint8
	y uint64
}

type sample struct {
	text         string
	flag         bool
	points       []point
	none, empty  []int32
	nothing      []struct{}
	lists        [][]uint16
	names        [2]string
	byName       map[string][]point
	noMap        map[int]int
	at           time.Time
	next, shared *sample
	skipped      func() `mapped:"-"`
}

func saved(t *testing.T) (Folder, *sample) {
	t.Helper()
	inner := &sample{text: "é"}
	value := &sample{
		text: "odd", flag: true, points: []point{{1, 1 << 60}, {2, 3}}, none: nil, noMap: nil, empty: []int32{}, nothing: make([]struct{}, 2),
		lists: [][]uint16{{1}, nil, {2, 3}}, names: [2]string{"", "b"}, byName: map[string][]point{"a": {{4, 5}}, "": nil},
		at: time.Date(2026, 1, 2, 3, 4, 5, 6, time.UTC), next: inner, shared: inner,
	}
	f := In(t.TempDir(), "key")
	if err := f.Create(); err != nil {
		t.Fatal(err)
	}
	if err := Save(f, "sample", value); err != nil {
		t.Fatal(err)
	}
	return f, value
}

func TestAValueOpensAsItWasSaved(t *testing.T) {
	f, want := saved(t)
	for _, f.Copy = range []bool{false, true} {
		got, found := Open[sample](f, "sample")
		if !found || !reflect.DeepEqual(got, want) || got.next != got.shared || got.skipped != nil {
			t.Fatalf("got %+v, want %+v", got, want)
		}
		got.points[0].x = 9 // the file, which the next turn reads, must not change
	}
	for _, path := range []string{f.path, filepath.Join(f.path, "sample")} {
		if info, err := os.Stat(path); err != nil || info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s is open to others: %v, %v", path, info, err)
		}
	}
}

func TestADamagedOrMisplacedFileIsNotOpened(t *testing.T) {
	f, _ := saved(t)
	path := filepath.Join(f.path, "sample")
	whole, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	refused := func(in Folder, name string, content []byte) {
		t.Helper()
		if err := os.WriteFile(filepath.Join(in.path, name), content, 0o600); err != nil {
			t.Fatal(err)
		}
		if _, found := Open[sample](in, name); found {
			t.Fatalf("opened %x as %s", content, name)
		}
	}
	for i := range whole {
		refused(f, "sample", whole[:i])
		whole[i]++
		refused(f, "sample", whole)
		whole[i]--
	}
	refused(f, "another", whole)
	later := In(filepath.Dir(f.path), "later key")
	if err := later.Create(); err != nil {
		t.Fatal(err)
	}
	refused(later, "sample", whole)
}

func TestNothingIsSavedInAFolderThatWasRemoved(t *testing.T) {
	f, value := saved(t)
	if err := In(filepath.Dir(f.path), "later key").RemoveOthers(); err != nil {
		t.Fatal(err)
	}
	err := Save(f, "late", value)
	if left, _ := os.ReadDir(filepath.Dir(f.path)); err == nil || len(left) > 0 {
		t.Errorf("got %v, and %v are left", err, left)
	}
}
