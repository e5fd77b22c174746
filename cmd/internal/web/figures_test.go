package web

import (
	"fmt"
	"math"
	"net/url"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"portent/reports/prose"
	"portent/scenarios"
	"portent/sim"
	"portent/sim/analysis"
)

func chief(t *testing.T, p *Page, state string) string {
	t.Helper()
	return fetch[report](t, p, "report?q=risk&"+state).Chief.Text
}

func TestASequenceHasAllOfItsCharactersSettings(t *testing.T) {
	p := newPage(t)
	for _, c := range []struct{ character, mechanic, all string }{
		{"Ann: {arete: 3, willpower: 1}", "mage.cast&p.spend_willpower=1&p.successes=1", "p.arete=3&p.willpower=1"},
		{"Bo: {dice: 2, free_slots: 1}", "ritecard.cast", "p.dice=2&p.free_slots=1"},
	} {
		saved, lone := "characters?saved="+url.QueryEscape(c.character), "m="+c.mechanic
		begin := func(state string) string {
			chief(t, p, state) // it plays alone too
			return after(t, state, fetch[form](t, p, "form?"+state).AddStep[0].Edit)
		}
		picked := after(t, lone, fetch[characterList](t, p, saved+"&"+lone).Picks[0].Edit)
		opens := fetch[characterList](t, p, saved).Characters[0].Opens
		opened := opens[slices.IndexFunc(opens, func(e entry) bool { return strings.HasPrefix(lone, strings.Split(e.State, "&")[0]) })].State
		want := chief(t, p, begin(lone)+"&"+c.all)
		for _, state := range []string{picked, lone + "&" + opened} {
			if got := chief(t, p, begin(state)); got != want || got == chief(t, p, begin(lone)) {
				t.Errorf("a sequence begun from %s works %s of the time, and should %s", state, got, want)
			}
		}
	}
}

func TestAVariantsCharacterHasNothingOfThePinnedOne(t *testing.T) {
	p := newPage(t)
	const state = "view=design&m=mage.cast&p.arete=4&p.specialty=true&p.willpower=3&variant=&edit=1"
	saved := "characters?saved=" + url.QueryEscape("Ann: {arete: 4, specialty: yes, willpower: 3}\nBo: {arete: 5}")
	picked := after(t, state, fetch[characterList](t, p, saved+"&"+state).Picks[1].Edit)
	if got, want := chief(t, p, after(t, picked, edit{keyView: nil})+"&p.successes=4"), chief(t, p, "m=mage.cast&p.arete=5&p.successes=4"); got != want {
		t.Errorf("%s works %s of the time, and should %s", picked, got, want)
	}
}

func TestAVariantTakesThePlainSettingsThatOnlyItHas(t *testing.T) {
	p := newPage(t)
	want := chief(t, p, "m=mage.ritual&p.willpower=1&p.successes=9")
	says(t, p, "q=results&view=design&m=mage.cast&p.willpower=1&variant=&v1.=mage.ritual&v1.successes=9", want)
}

func TestAMeanIsNoPercentage(t *testing.T) {
	p := newPage(t)
	const state = "view=design&tab=search&m=mage.cast&dial1=difficulty&try1=5..6&dial2=&goal1-ask=success&goal1-least=5%25"
	options := fieldOf(t, p, state, "goal1-ask").Options
	mean := options[slices.IndexFunc(options, func(o option) bool { return o.Name == "paradox" })]
	turned := after(t, after(t, state, mean.Edit), edit{"goal1-ask": {"paradox"}})
	if most := fieldOf(t, p, turned, "goal1-most").Fallback; most == "" || strings.Contains(most+turned, "%") {
		t.Errorf("a goal that turns to a mean starts at most %q in %s", most, turned)
	}
	r := fetch[report](t, p, "report?q=search&"+after(t, state, edit{"goal1-ask": {"paradox"}}))
	if text := fmt.Sprint(r.texts(prose.Finding), r.Tables); !strings.Contains(text, "[6 0.12 ") {
		t.Errorf("a mean with a percentage for its bound is told as %s", text)
	}
}

func TestAYesOrNoMeasureIsAChance(t *testing.T) {
	p, _ := serving(t, map[string]string{"own.yaml": "mechanic: own.star", "own.star": `def step(state, p):
    die = roll("d4")
    return done(high = die == 4, harm = die == 4 and 3, rare = chance(0.000001) and 2000000)`})
	const steps = "m=sequence&step=scion.roll&step=scion.roll&s1.name=a&s2.name=b&s2.times=2"
	for _, c := range []struct{ state, ask, want string }{
		{"m=own/own.star", "high", "25.0%"}, {"m=own/own.star", "high given harm > 0", "100%"}, {"m=own/own.star", "mean(high)", "0.25"},
		{"m=own/own.star", "harm", "0.75"}, {"m=own/own.star", "rare", "2.00"},
		{"m=scion.roll", "botch", "%"}, {"m=twentybelow.roll", "lucky", "%"},
		{steps, "a.botch", "%"}, {steps, "a.success", "%"}, {steps, "b.success", "1."},
	} {
		r := fetch[report](t, p, "report?q=risk&"+c.state+"&ask="+url.QueryEscape(c.ask))
		if got := r.Chief.Text; !strings.Contains(got, c.want) {
			t.Errorf("in %s, %s is %s, and should have %s", c.state, c.ask, got, c.want)
		}
	}
}

func TestEveryQuestionHasTheSameTrials(t *testing.T) {
	p := newPage(t)
	const sequence = "m=sequence&step=mage.cast&s1.times=3&p.casting=vulgar"
	for _, engine := range []string{"", "&seed=7", "&trials=5000", "&engine=simulate", "&engine=direct&trials=5000&seed=7"} {
		answer := func(q string) *analysis.Answer {
			r, err := p.read(t.Context(), "q="+q+"&"+sequence+engine)
			if err != nil {
				t.Fatal(err)
			}
			a, err := r.answer()
			if err != nil {
				t.Fatal(err)
			}
			return a
		}
		drafts, err := scenarios.In(fstest.MapFS{"a.yaml": {Data: fetch[file](t, p, "scenario?"+sequence+engine).Data}}).Find("a.yaml")
		if err != nil {
			t.Fatal(err)
		}
		work, err := analysis.Question{Command: analysis.Run, Drafts: drafts}.Prepare(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		downloaded, err := work.Answer(t.Context(), &sim.Runner{}, work.Scenarios[0])
		if err != nil {
			t.Fatal(err)
		}
		want, _ := answer("risk").Results[0].Answer("paradox")
		for place, r := range map[string]*sim.Result{
			"results": answer("results").Results[0], "advice": answer("advice").Advice.Points[0].Habit, "download": downloaded.Results[0],
		} {
			if got, _ := r.Answer("paradox"); math.Abs(got.Value-want.Value) > 1e-9 {
				t.Errorf("with %q, the risk has %v, and the %s %v", engine, want.Value, place, got.Value)
			}
		}
	}
}

func TestAButtonsEditBeatsTheCharacters(t *testing.T) {
	p := newPage(t)
	state := "m=mage.cast&p.character=Ann&party=" + url.QueryEscape("Ann: {spend_willpower: 0}\nBo: {arete: 2}")
	for _, h := range fetch[report](t, p, "report?q=helps&"+state).Helps {
		helped := after(t, state, h.Edit)
		if got, want := chief(t, p, helped), chief(t, p, after(t, helped, edit{keyParty: nil, "p.character": nil})); got != want {
			t.Errorf("%s gives %s, and should give %s", h.Text, got, want)
		}
	}
	const search = "&view=design&tab=search&dial1=spend_willpower&try1=0..1&dial2=&goal1-ask=success&goal1-least=99%25"
	take := fetch[report](t, p, "report?q=search&"+state+search).Takes[0]
	if got, want := chief(t, p, after(t, state, take.Edit)), chief(t, p, "m=mage.cast&p.spend_willpower=1"); got != want {
		t.Errorf("%s gives %s, and should give %s", take.Text, got, want)
	}
}
