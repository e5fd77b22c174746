package web

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"portent/rules"
	"portent/rules/catalog"
	"portent/rules/core/generic"
	"portent/scenarios"
	"portent/sim/simtest"
)

// ours finds Portent's own words: names as they are typed, flags, exponents, and what a format left behind.
var ours = regexp.MustCompile(`\w+_\w+|[a-z]=\w|--\w|\b[a-z]+\.[a-z]{3,}\b|\de-\d|Headlines-|\$[a-z]|%!|\bvalue of [\d−]`)

// typedAs finds what is in straight quotation marks, which a user typed or is to type.
var typedAs = regexp.MustCompile(`"[^"]*"`)

// unread are the members of a view that the page does not show, or shows as things to type.
var unread = []string{"rule", "key", "edit", "also", "remove", "source", "field", "fallback", "kind", "state", "words", "start", "tone", "measures", "asks", "columns", "saved"}

// eachText visits the text in a view's JSON.
func eachText(value any, visit func(string)) {
	switch value := value.(type) {
	case string:
		visit(value)
	case []any:
		for _, item := range value {
			eachText(item, visit)
		}
	case map[string]any:
		for key, member := range value {
			if _, named := value["text"]; (!slices.Contains(unread, key) || key == "columns" && value["rows"] != nil) && (key != "name" || !named) {
				eachText(member, visit)
			}
		}
	}
}

// odd gives values that a parameter may refuse, alone or beside the others' defaults.
func odd(p rules.Param) []string {
	if p.Kind == rules.Enum || p.Kind == rules.Bool {
		return generic.Map(scenarios.Options(p), rules.Value.String)
	}
	if p.Kind == rules.Rows {
		return nil
	}
	return []string{"x", strconv.Itoa(p.Min), strconv.Itoa(p.Max), strconv.Itoa(p.Max + 1)}
}

func TestThePageSpeaksInTheGamesWords(t *testing.T) {
	if testing.Short() {
		t.Skip("it asks every question of every mechanic")
	}
	p, told := newPage(t), map[string]bool{}
	check := func(path string, reply []byte) {
		var view any
		if err := json.Unmarshal(reply, &view); err != nil {
			t.Fatal(err)
		}
		eachText(view, func(text string) {
			if word := ours.FindString(typedAs.ReplaceAllString(text, "")); word != "" && !told[text] {
				told[text] = true
				t.Errorf("%s says %q in: %s", path, word, text)
			}
		})
	}
	for _, m := range catalog.Mechanics() {
		state := "trials=100&engine=auto&m=" + m.Name
		for _, view := range []string{
			"form?", "position?", "report?q=helps&", "report?q=advice&", "report?q=results&all=1&", "report?q=trace&view=design&",
			"report?q=audit&view=design&engine=direct&", "report?q=sensitivity&view=design&engine=direct&", "report?q=tune&view=design&engine=direct&",
		} {
			check(view+state, Reply(getIn(simtest.Brief(t.Context()), p, view+state)))
		}
		for _, param := range m.Params {
			for _, value := range odd(param) {
				r, err := p.read(t.Context(), state+"&p."+param.Name+"="+value)
				if err != nil {
					t.Fatal(err)
				}
				process, err := r.begin().process, r.begin().err
				if err != nil {
					check(r.Encode(), Reply(nil, r.faults(err)))
					continue
				}
				messages := slices.Concat(process.Assumptions, []rules.Message{process.Habit}, generic.Map(process.Idle, func(i rules.Idle) rules.Message { return i.Needs }))
				check(r.Encode(), Reply(json.Marshal(generic.Map(messages, func(text rules.Message) string { return text.Words(voice.Namer(m.Params)) }))))
			}
		}
	}
	for _, state := range []string{"m=dice&p.roll=4d6>3", "m=dice&p.roll=d6%2B@n", "m=mage.cast&view=design&sweep=arete&over.arete=1,1", "m=ritecard.cast&view=design&sweep=dice&over.dice=1..10"} {
		check(state, Reply(get(t, p, "report?q=results&"+state)))
	}
}

// terms are Portent's own. Only what is a tap or two away may have them, and “What the words mean” explains them.
var terms = regexp.MustCompile(`(?i)\b(sweeps?|swept|variants?|plain|pinned|habit|engine|seed|dialect|resolutions?|(at|every|of) (\d+ )?points?)\b`)

func TestEachTabOpensInAPlayersWords(t *testing.T) {
	const state = "m=mage.cast&view=design&sweep=arete&over.arete=2..3&variant=&v1.successes=2&engine=simulate&trials=200&where=outcome+%3D%3D+botch&q="
	for _, q := range []string{"results", "compare", "sensitivity", "tune", "search", "audit", "trace"} {
		r := fetchIn[report](simtest.Brief(t.Context()), t, newPage(t), "report?"+state+q)
		texts := append(generic.Map(r.Paragraphs, func(p paragraph) string { return p.Text }), fmt.Sprint(r.Tables))
		for _, text := range append(texts, generic.Map(r.Charts, func(c picture) string { return c.Alt + " " + c.Note })...) {
			if word := terms.FindString(text); word != "" {
				t.Errorf("%s says %q in: %s", q, word, text)
			}
		}
	}
}
