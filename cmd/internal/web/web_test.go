package web

import (
	"context"
	"encoding/json"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"portent/rules/core/limits"
	"portent/scenarios"
	"portent/sim/simtest"
)

var shipped = sync.OnceValues(func() (*Page, error) { return New(context.Background(), nil) })

func newPage(t *testing.T) *Page {
	t.Helper()
	p, err := shipped()
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// get answers a view and its query.
func get(t *testing.T, p *Page, path string) (json.RawMessage, error) {
	return getIn(t.Context(), p, path)
}

func getIn(ctx context.Context, p *Page, path string) (json.RawMessage, error) {
	view, query, _ := strings.Cut(path, "?")
	return p.Answer(ctx, view, query, nil)
}

// fetch gives the answer to a request or, if T is a list of faults, its error.
func fetch[T any](t *testing.T, p *Page, path string) T {
	t.Helper()
	return fetchIn[T](t.Context(), t, p, path)
}

func fetchIn[T any](ctx context.Context, t *testing.T, p *Page, path string) (answer T) {
	t.Helper()
	data, err := getIn(ctx, p, path)
	if _, wanted := any(answer).([]fault); wanted != (err != nil) {
		t.Fatalf("%s: %v: %.300s", path, err, data)
	}
	if err := json.Unmarshal(Reply(data, err), &struct{ Answer, Faults *T }{&answer, &answer}); err != nil {
		t.Fatal(err)
	}
	return answer
}

// after gives a state after an edit.
func after(t *testing.T, state string, e edit) string {
	t.Helper()
	values, err := url.ParseQuery(state)
	if err != nil {
		t.Fatal(err)
	}
	return address{values}.with(e).Encode()
}

// fieldOf finds a field of a state's form.
func fieldOf(t *testing.T, p *Page, state, key string) field {
	t.Helper()
	for _, group := range fetch[form](t, p, "form?"+state).Fields {
		if i := slices.IndexFunc(group, func(f field) bool { return f.Key == key }); i >= 0 {
			return group[i]
		}
	}
	t.Fatalf("%s has no field %s", state, key)
	return field{}
}

// serving makes a page of some files.
func serving(t *testing.T, files map[string]string) (s *Page, dir string) {
	t.Helper()
	dir = t.TempDir()
	for name, text := range files {
		name = filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o700), os.WriteFile(name, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	drafts, err := scenarios.In(os.DirFS(dir)).Find(".")
	if err == nil {
		s, err = New(t.Context(), drafts)
	}
	if err != nil {
		t.Fatal(err)
	}
	return s, dir
}

func TestARequestCanNameNoFile(t *testing.T) {
	s, dir := serving(t, map[string]string{
		"served.yaml": "mechanic: ritecard.cast", "rows.csv": "sum,label\n1+,private", "other.star": "def step(state, p):\n    return done(private = 1)",
	})
	script, table := url.QueryEscape(filepath.Join(dir, "other.star")), url.QueryEscape(filepath.Join(dir, "rows.csv"))
	for _, state := range []string{
		"m=" + script, "m=other.star&s=served", "m=served/other.star", "m=ritecard.cast&view=design&variant=x&v1.=" + script,
		"m=ritecard.cast&p.table=" + table, "m=ritecard.cast&s=served&p.Table=rows.csv", "m=ritecard.cast&view=design&sweep=table&over.table=" + table,
	} {
		if _, err := get(t, s, "report?q=results&"+state); err == nil || strings.Contains(err.Error(), "private") {
			t.Errorf("%s: %v", state, err)
		}
	}
	if own := fetch[[]group](t, s, "library")[0]; own.Title != "Your scenarios" || len(own.Scenarios) != 1 {
		t.Errorf("the library begins with %+v", own)
	}
}

func TestFaultsNameTheirFields(t *testing.T) {
	if testing.Short() {
		t.Skip("it asks many questions")
	}
	s := newPage(t)
	for _, c := range []struct{ state, field, says string }{
		{"q=risk&m=mage.cast&p.arete=11", "p.arete", "from 1 to 10"},
		{"q=risk&m=mage.cast&p.arete=2..4", "p.arete", "several values"},
		{"q=risk&m=mage.cast&p.arate=2", "p.arate", `did you mean "arete"`},
		{"q=risk&m=mage.cast&after=keep,99", "after", `"99"`},
		{"q=risk&m=mage.cast&ask=paradx", "ask", "paradox"},
		{"q=risk&m=mage.cast&trials=1e9", "trials", "100 million"},
		{"q=risk&m=dice&p.roll=2d", "p.roll", ""},
		{"q=risk&m=dice&p.roll=d6%2B@edge", "p.edge", "needs a value"},
		{"q=risk&m=ritecard.cast&p.table=sum,fatigue%0A2..9,x", "p.table", "Line 2"},
		{"q=risk&m=ritecard.cast&p.table=sum,fatigue", "p.table", "0 rows"},
		{"q=advice&m=mage.cast&worth=-1", "worth", "from 0"},
		{"q=advice&m=mage.cast&aim=paradx", "aim", "paradox"},
		{"q=results&view=design&m=mage.cast&sweep=arete&over.arete=1..99", "over.arete", "from 1 to 10"},
		{"q=results&view=design&m=mage.cast&sweep=arete&over.arete=", "over.arete", "no value"},
		{"q=results&view=design&m=mage.cast&variant=&v1.arete=0", "v1.arete", "from 1 to 10"},
		{"q=results&view=design&m=dice&p.roll=d6%2B@n&sweep=n&over.n=1..2001", "sweep", "2001 cases"},
		{"q=results&view=design&m=twentybelow.tide&engine=exact", "engine", "too large"},
		{"q=tune&view=design&m=mage.cast&vary=difficulty&try=3..9&target=65", "target", "65%"},
		{"q=tune&view=design&m=mage.cast&vary=difficulty&try=x&target=1%25", "try", "whole number"},
		{"q=trace&m=mage.cast&where=paradox", "where", "not a condition"},
		{"q=risk&m=dice&ask=" + strings.Repeat("total%0A", limits.PageLines+1), "ask", "101 lines"},
		{"q=risk&m=dice" + strings.Repeat("&variant=", limits.PageVariants+1), "", "25 changes"},
		{"q=risk&m=dice" + strings.Repeat("&x=", maxFields), "", "1002 fields"},
		{"q=risk&m=mage.cast&p.arete=", "p.arete", "“Arete” is empty"},
		{"q=risk&m=mage.cast&seed=", "seed", "“Set of rolls” is empty"},
		{"q=risk&m=ritecard.cast&after=2+dice&p.dice=4&was.p.dice=", "p.dice", "“2 dice”"},
		{"q=risk&m=scion.roll&after=flood&p.legend=0&was.p.legend=", "p.legend", "does not go with the log"},
		{"q=risk&m=scion.roll&after=hold&p.flood=true&was.p.flood=", "p.flood", "“roll the pool as it is”"},
		{"q=search&view=design&m=mage.cast&goal1-ask=success&goal1-least=", "goal1-least", "“At least” or “At most”"},
		{"q=trace&view=design&m=mage.cast&point=gone", "point", "no longer"},
		{"q=risk", "", "Pick a mechanic"},
		{"q=risk&m=%zz", "", "damaged"},
	} {
		faults := fetchIn[[]fault](simtest.Brief(t.Context()), t, s, "report?"+c.state)
		if len(faults) != 1 || faults[0].Field != c.field || !strings.Contains(faults[0].Message, c.says) {
			t.Errorf("%s: got %+v, want %q beside %q", c.state, faults, c.says, c.field)
		}
	}
}

func TestProgressRisesAndStopsShortOfAll(t *testing.T) {
	var shares []float64
	_, err := newPage(t).Answer(t.Context(), "report", "q=results&view=design&m=mage.cast&sweep=arete&over.arete=1..10", func(p Progress) { shares = append(shares, p.Share) })
	if err != nil || len(shares) < 5 || !slices.IsSorted(shares) || shares[len(shares)-1] >= 1 {
		t.Errorf("progress was %v, with %v", shares, err)
	}
}
