package web

import (
	"net/url"
	"slices"
	"strings"
	"testing"
)

func TestAStepsConditionIsPickedFromAList(t *testing.T) {
	p := newPage(t)
	const state = "m=sequence&step=mage.cast&step=mage.cast&p.arete=2&p.difficulty=6&at=2" // each works 65% of the time
	options := fieldOf(t, p, state, "s2.if").Options
	for text, want := range map[string]string{
		"If step 1 failed": "87.8%", "If step 1 worked": "42.3%", "Until this one works": "62.2%", "If nothing has worked yet": "87.8%",
	} {
		o := options[slices.IndexFunc(options, func(o option) bool { return o.Text == text })]
		picked := after(t, after(t, state, o.Edit), edit{"s2.if": {o.Name}})
		if got := chief(t, p, picked); got != want || fieldOf(t, p, picked, "s2.if").Kind != "menu" {
			t.Errorf("%q works %s of the time, and should %s", text, got, want)
		}
	}
}

func TestAStepperStartsFromWhatIsPlayed(t *testing.T) {
	if f := fieldOf(t, newPage(t), "m=sequence&step=divineblood.focus&s1.weapon=4&at=1", "s1.difficulty"); f.Start != "7" {
		t.Errorf("a step's difficulty starts from %q", f.Start)
	}
}

func TestACharactersSettingGoesBackToItsDefault(t *testing.T) {
	p := newPage(t)
	state := "m=mage.cast&p.arete=4&saved=" + url.QueryEscape("Ann: {arete: 4, specialty: true, difficulty: 8}")
	var ticked []string
	for _, s := range fetch[characterList](t, p, "characters?"+state).Settings {
		if s.Kept {
			ticked = append(ticked, s.Name)
		}
	}
	text := fetch[change](t, p, "save?keep=Ann&clash=update&settings="+strings.Join(ticked, ",")+"&"+state).Text
	if !strings.Contains(text, "specialty: false") || strings.Contains(text, "difficulty") {
		t.Errorf("with %v ticked, she is saved as %s", ticked, text)
	}
}

func TestAPriceHidesNoOtherFigure(t *testing.T) {
	r := fetch[report](t, newPage(t), "report?q=risk&m=twentybelow.kotodama&p.magnitude=4")
	if len(r.Bars)+len(r.Findings) == 0 {
		t.Errorf("besides %v, it tells nothing of saving for it", r.Chief)
	}
}
