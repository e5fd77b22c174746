package web

import (
	"cmp"
	"fmt"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"testing"

	"portent/reports/prose"
	"portent/rules"
	"portent/rules/catalog"
	"portent/rules/core/generic"
	"portent/scenarios"
	"portent/sim/simtest"
)

// starts lists the state of each mechanic and shipped scenario, in the designer's view.
func starts(p *Page) []string {
	states := generic.Map(catalog.Names(), func(name string) string { return "view=design&m=" + name })
	for _, b := range p.library.all {
		states = append(states, "view=design&"+b.state.Encode())
	}
	return states
}

// canBePlayed holds that a state's question is well formed, and that each of its points can be built.
func canBePlayed(t *testing.T, p *Page, state string) {
	t.Helper()
	r, err := p.read(t.Context(), state)
	if err != nil {
		t.Fatal(err)
	}
	fillIn(r)
	q := questions[r.Get(keyQuestion)]
	d, err := r.playedDraft()
	if err == nil {
		q.Drafts, err = []*scenarios.Draft{d}, completeQuestion(r, &q, d)
	}
	work, prepareErr := q.Prepare(t.Context())
	if err = cmp.Or(err, prepareErr); err == nil {
		err = withinLimits(work.Scenarios[0])
	}
	for i := 0; err == nil && i < work.Scenarios[0].Size(); i++ {
		_, err = work.Scenarios[0].Point(i).Process(t.Context())
	}
	if err != nil {
		t.Errorf("%s with %v: %v", state, r.suggested, err)
	}
}

func TestSuggestionsCanBePlayed(t *testing.T) {
	if testing.Short() {
		t.Skip("it asks many questions")
	}
	p := newPage(t)
	for _, state := range starts(p) {
		if slices.ContainsFunc(fetch[form](t, p, "form?"+state).Tabs, func(a action) bool { return a.Text == "Tune" }) {
			canBePlayed(t, p, "q=tune&"+state)
			canBePlayed(t, p, "q=search&"+state)
		}
	}
	for _, name := range catalog.Names() {
		state := "q=results&view=design&m=" + name
		for _, o := range fetch[form](t, p, "form?"+state).Sweepable {
			canBePlayed(t, p, after(t, state, o.Edit))
		}
	}
}

func says(t *testing.T, p *Page, state string, texts ...string) {
	t.Helper()
	r := fetch[report](t, p, "report?"+state)
	all := fmt.Sprint(r.texts(prose.Setting), r.texts(prose.Finding), r.Tables)
	for _, text := range texts {
		if !strings.Contains(all, text) {
			t.Errorf("%s lacks %q:\n%s", state, text, all)
		}
	}
}

func TestQuestionsFollowTheSweepAndTheVariant(t *testing.T) {
	p := newPage(t)
	const rite = "view=design&m=ritecard.cast&sweep=dice&over.dice=1..4"
	says(t, p, "q=trace&where=outcome+%3D%3D+backfire&"+rite, "was the first with")
	says(t, p, "q=results&"+rite, "1 in 1,296")
	says(t, p, "q=trace&point=&"+rite, "Focus Dice 1")
	says(t, p, "q=trace&point=Focus+Dice+2&"+rite, "Focus Dice 2")
	says(t, p, "q=trace&view=design&m=mage.cast&variant=&v1.arete=7&edit=1", "Arete 7")
	says(t, p, "q=tune&view=design&m=mage.cast&sweep=difficulty&over.difficulty=8,9&vary=difficulty&try=3..9&target=99%25", "Difficulty 8")
	says(t, p, "q=results&view=design&m=ritecard.cast&p.table=sum,label%0A1%2B,mine&variant=&v1.table=", "the book's table")

	const swept = "view=design&m=mage.cast&variant=&v1.difficulty=9&sweep=difficulty"
	sweep := fieldOf(t, p, swept, "over.difficulty")
	if !strings.Contains(sweep.Note, "Difficulty 9") {
		t.Errorf("the sweep says %q", sweep.Note)
	}
	says(t, p, "q=results&"+after(t, swept, sweep.Remove), "“Difficulty 9” changes")
}

func TestASearchOffersItsDesigns(t *testing.T) {
	p := newPage(t)
	const state = "view=design&tab=search&m=mage.cast&p.arete=2&dial1=difficulty&try1=3..9&dial2=&goal1-ask=success&goal1-least=60%25&goal1-most=70%25"
	takes := fetch[report](t, p, "report?q=search&"+state).Takes
	says(t, p, "q=results&"+after(t, state, takes[0].Edit), "Difficulty 6", "65.0%")
	if f := fetch[file](t, p, "scenario?"+state); !strings.Contains(string(f.Data), "at_most: 0.7") {
		t.Errorf("the scenario lacks its goal:\n%s", f.Data)
	}
}

// A step from an empty box starts at the number that is being played.
func TestWorkedOutSettingsTellWhatTheyComeTo(t *testing.T) {
	p := newPage(t)
	if f := fieldOf(t, p, "m=divineblood.focus&p.weapon=4&p.ranged=true&p.zones=1", "p.difficulty"); f.Start != "13" {
		t.Errorf("the difficulty starts at %q", f.Start)
	}
	for _, m := range catalog.Mechanics() {
		process, err := m.Process(t.Context(), nil)
		if err != nil {
			t.Fatal(err)
		}
		for name, value := range process.Implied {
			if _, err := m.Process(t.Context(), rules.Values{name: value}); err == nil && name == "difficulty" {
				given := fetch[report](t, p, "report?q=results&m="+m.Name+"&p."+name+"="+value.String())
				if usual := fetch[report](t, p, "report?q=results&m="+m.Name); !reflect.DeepEqual(given.Tables, usual.Tables) {
					t.Errorf("%s: %s=%v gives other odds than leaving it unset", m.Name, name, value)
				}
			}
		}
	}
}

func TestAKotodamaLeadsWithItsPrice(t *testing.T) {
	r := fetch[report](t, newPage(t), "report?q=risk&m=twentybelow.kotodama&p.magnitude=2&p.plausibility=shout&p.unseen=true&p.duration=cyclic&p.thin_place=1")
	const want = "It costs 4 Fate Tokens: 2 for Magnitude, 1 for a Shout that nobody sees and 2 for being cyclic, less 1 for a thin place."
	if r.Chief.Text != "4 Fate Tokens" || r.texts(prose.Finding)[0] != want {
		t.Errorf("it leads with %v and %q", r.Chief, r.texts(prose.Finding)[0])
	}
}

func TestTypedRollsAreComparedAndAsked(t *testing.T) {
	p := newPage(t)
	for typed, want := range map[string][]string{
		"3d6, 2d10, d20 at least 11":   {"At least 11", "3d6 50.0%", "2d10 55.0%"},
		"{1d8,1d6}kh1 vs d{1,1,2};d4,": {"{1d8,1d6}kh1", "d{1,1,2}", "d4"},
	} {
		says(t, p, "q=results&"+fetch[opening](t, p, "pasted?pasted="+url.QueryEscape(typed)).State, want...)
	}
}

func TestAnAuditOffersToTestTheOptionsThatItLeft(t *testing.T) {
	p, ctx := newPage(t), simtest.Brief(t.Context())
	const state = "view=design&m=divineblood.focus&p.ability=5&p.difficulty=30&p.fate=3&trials=2000"
	takes := fetchIn[report](ctx, t, p, "report?q=audit&"+state).Takes
	if len(takes) != 1 {
		t.Fatalf("the audit offers %v", takes)
	}
	tested := fetchIn[report](ctx, t, p, "report?q=audit&"+after(t, state, takes[0].Edit))
	if said := fmt.Sprint(tested.Paragraphs); tested.Takes != nil || strings.Contains(said, "not tested") || !strings.Contains(said, "Options are tested") {
		t.Errorf("the audit then offers %v, and says %s", tested.Takes, said)
	}
}
