package analysis

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"portent/rules"
	"portent/rules/core/ask"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
	"portent/scenarios"
	"portent/sim"
	_ "portent/sim/simtest/seeded"
)

// An aim is an ask, or "" for the usual worth and prices, and the same as a function.
type aimCase struct {
	ask   string
	worth func(ending) float64
}

func is(b bool) float64 { return float64(rules.Count(b)) }

func works(e ending) float64 { return is(e.wins == e.castings) }

var scriptAims = []aimCase{
	{"", func(e ending) float64 { return 10*works(e) - 7*float64(e.burns) - 0.5*float64(e.b) }},
	{"success and a <= 1", func(e ending) float64 { return works(e) * is(e.a <= 1) }},
	{"a * b - score", func(e ending) float64 { return float64(e.a*e.b - e.score) }},
	{"3 * (b == 1) + a", func(e ending) float64 { return 3*is(e.b == 1) + float64(e.a) }},
}

var houseAims = []aimCase{
	{"", func(e ending) float64 { return 10*works(e) - 7*float64(e.burns) - float64(e.b) }},
	{"net * (3 - net)", func(e ending) float64 { return float64(e.score * (3 - e.score)) }},
}

func TestRandomScriptsAlone(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		steps, limit := rapid.IntRange(1, 2).Draw(t, "steps"), rapid.IntRange(0, 3).Draw(t, "cap")
		r := newRandomScript(t, true, []int{1: 300, 2: 40}[steps])
		files := map[string]string{"test.yaml": fmt.Sprintf("mechanic: rule.star\nparams: {cap: %d}", limit), "rule.star": r.alone(steps), "played.star": r.played}
		holdToTree(t, files, r.castings(1, steps, limit, ending{}), scriptAims)
	})
}

func TestRandomScriptsInSequences(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, limit := newRandomScript(t, true, 40), rapid.IntRange(0, 3).Draw(t, "cap")
		yaml := fmt.Sprintf("params: {cap: %d}\nsequence: [{mechanic: rule.star}, {name: last, mechanic: rule.star}]", limit)
		files := map[string]string{"test.yaml": yaml, "rule.star": r.alone(1), "played.star": r.played}
		holdToTree(t, files, r.castings(2, 1, limit, ending{}), scriptAims)
	})
}

func TestRandomHouseRules(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, limit := newRandomScript(t, false, 300), rapid.IntRange(0, 3).Draw(t, "cap")
		files := map[string]string{"test.yaml": fmt.Sprintf("mechanic: rule.star\nparams: {cap: %d}", limit), "rule.star": r.house(), "played.star": r.played}
		game := &tree{} // a point of Willpower adds a success
		for spent := range 2 {
			game.branches = append(game.branches, r.body.run(scope{cap: limit}, func(s scope) *tree {
				net := s.x + spent
				return &tree{ending: ending{wins: min(1, net), castings: 1, score: net, b: spent, burns: rules.Count(net > limit)}}
			}))
		}
		holdToTree(t, files, game, houseAims)
	})
}

// A failer is a testing.T or a rapid.T.
type failer interface {
	Context() context.Context
	Fatalf(format string, args ...any)
}

// workOn prepares a question of the scenario test.yaml among some files.
func workOn(t failer, q Question, files map[string]string) (work *Work) {
	folder := fstest.MapFS{}
	for name, text := range files {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	var err error
	if q.Drafts, err = scenarios.In(folder).Find("test.yaml"); err == nil {
		work, err = q.Prepare(t.Context())
	}
	if err != nil {
		t.Fatalf("%s: %v", q.Command, err)
	}
	return work
}

func answerFiles(t failer, q Question, files map[string]string) *Answer {
	work := workOn(t, q, files)
	a, err := work.Answer(t.Context(), &sim.Runner{}, work.Scenarios[0])
	if err != nil {
		t.Fatalf("%s: %v", q.Command, err)
	}
	return a
}

// holdToTree holds run, risk and advise, with its cards and its rule of thumb, to the tree of a scenario.
func holdToTree(t *rapid.T, files map[string]string, game *tree, aims []aimCase) {
	t.Logf("%s\n\n%s\n%s", files["test.yaml"], files["rule.star"], files["played.star"])
	equal := func(what string, got, want float64) {
		if !(math.Abs(got-want) < 1e-9) {
			t.Fatalf("%s is %v, want %v", what, got, want)
		}
	}
	figure := func(r *sim.Result, text string) float64 {
		if e, ok := r.Answer(text); ok {
			return e.Value
		}
		return math.NaN()
	}
	aim := aims[rapid.IntRange(0, len(aims)-1).Draw(t, "aim")]
	aimed := maps.Clone(files)
	if aim.ask != "" {
		aimed["test.yaml"] += "\nmaximize: " + strconv.Quote(aim.ask)
	}
	advised := answerFiles(t, Question{Command: Advise}, aimed)
	advice := advised.Advice.Points[0]
	best := game.mean(aim.worth, true)
	equal("best play for "+advice.Value, figure(advice.Advised, advice.Value), best)
	equal("the habit for "+advice.Value, figure(advice.Habit, advice.Value), game.mean(aim.worth, false))
	if !slices.ContainsFunc(advice.Cards, func(c Card) bool { return c.Unclear }) {
		equal("play by the cards", earned(t, advised, func(c sim.Case) string { return readCard(t, advice.Cards, c) }), best)
	}
	if rule := advice.Rule; rule != nil {
		equal("play by the rule of thumb", earned(t, advised, func(c sim.Case) string { return readRule(rule, c) }), figure(rule.Result, advice.Value))
	}

	risk := answerFiles(t, Question{Command: Risk}, files)
	m, own := risk.Mechanic(0), risk.Results[0]
	dangers := Dangers(m, own)
	burned := dangers[slices.IndexFunc(dangers, func(d Danger) bool { return spelling.Fold(d.Name) == "burned" })]
	equal("the risk of "+burned.Ask, figure(own, burned.Ask), game.mean(func(e ending) float64 { return is(e.burns > 0) }, false))

	files["test.yaml"] += fmt.Sprintf("\nask: [success, %q]", advice.Value)
	run := answerFiles(t, Question{Command: Run}, files).Results[0]
	equal("success", figure(run, "success"), game.mean(works, false))
	equal(advice.Value, figure(run, advice.Value), game.mean(aim.worth, false))
}

// A player plays a process with its real dice, along one path after another.
type player struct {
	decide func(sim.Case) string
	path   []int // the index of each roll's result
	widths []int // by roll so far
	chance float64
	seen   sim.Case
	facts  func() []rules.Fact
}

func (p *player) Roll(r *rules.Roll) int {
	if len(p.widths) == len(p.path) {
		p.path = append(p.path, 0)
	}
	face := r.Dist.Faces()[p.path[len(p.widths)]]
	p.widths, p.chance = append(p.widths, len(r.Dist.Faces())), p.chance*face.P
	p.seen.Before = append(p.seen.Before, rules.Event{Roll: r, Value: face.Value})
	return face.Value
}

func (p *player) Choose(c *rules.Choice, habit int) int {
	p.seen.Event = rules.Event{Choice: c, Value: habit, Habit: habit}
	p.seen.Facts = p.facts()
	told := p.seen
	if c.FactsTellAll {
		told.Before = nil
	}
	name := p.decide(told)
	p.seen.Value = slices.IndexFunc(c.Options, func(o rules.Option) bool { return o.Name == name })
	p.seen.Before = append(p.seen.Before, p.seen.Event)
	return p.seen.Value
}

// nextPath reports whether there is one.
func (p *player) nextPath() bool {
	for i := len(p.path) - 1; i >= 0; i-- {
		if p.path[i]++; p.path[i] < p.widths[i] {
			p.path = p.path[:i+1]
			return true
		}
	}
	return false
}

// earned is the mean of the advice's aim for one who decides by what is on the table.
func earned(t *rapid.T, a *Answer, decide func(sim.Case) string) (mean float64) {
	point := a.Scenario.Point(0)
	process, err := point.Process(t.Context())
	var aim *ask.Ask
	if err == nil {
		aim, err = point.Ask(a.Advice.Points[0].Value, process.Measures)
	}
	if err != nil {
		t.Fatal(err)
	}
	p := &player{decide: decide}
	machine, table := process.New(), process.NewTable(t.Context(), p, p)
	p.facts = func() []rules.Fact {
		facts := slices.Clone(machine.Facts())
		for i, m := range process.Measures {
			if m.Tally && slices.Contains(aim.Bent, i) {
				facts = append(facts, rules.Fact{Name: m.Title + " so far", Value: table.Result[i]})
			}
		}
		return facts
	}
	for more := true; more; more = p.nextPath() {
		p.widths, p.chance = nil, 1
		table.Clear()
		machine.Load(0)
		for status := rules.Next; status == rules.Next; status = machine.Step(table) {
			p.seen = sim.Case{}
		}
		value, _, err := aim.Eval(generic.Map(table.Result, func(n int) float64 { return float64(n) }))
		if err != nil || table.Err != nil {
			t.Fatal(err, table.Err)
		}
		mean += p.chance * value
	}
	return mean
}

// fits reports whether a fact with some name is among values as they are printed: a list of words, or a range of numbers.
func fits(c sim.Case, name string, values ...rules.Fact) bool {
	facts, fact := c.Known(), rules.Fact{Text: "none"}
	if i := slices.IndexFunc(facts, func(f rules.Fact) bool { return f.Name == name }); i >= 0 {
		fact = facts[i]
	} else if name == "result" && len(facts) > 0 {
		fact = facts[len(facts)-1]
	}
	if fact.Text != "" || slices.ContainsFunc(values, func(f rules.Fact) bool { return f.Text != "" }) {
		return slices.ContainsFunc(values, func(f rules.Fact) bool { return f.Text == fact.Text && (f.Text != "" || f.Value == fact.Value) })
	}
	return values[0].Value <= fact.Value && fact.Value <= values[len(values)-1].Value
}

func readCard(t *rapid.T, cards []Card, c sim.Case) string {
	card := cards[slices.IndexFunc(cards, func(card Card) bool { return card.Choice == c.Choice.Name })]
	var options []string
	for _, row := range card.Rows {
		matches := true
		for i, name := range card.Facts {
			matches = matches && fits(c, name, row.Facts[i])
		}
		for _, run := range row.Runs {
			if matches && (card.Ranged == "" || fits(c, card.Ranged, run.Values...)) {
				options = append(options, run.Option.Name)
			}
		}
	}
	if options = slices.Compact(options); len(options) != 1 {
		t.Fatalf("at %v the card says %v: %+v", c.Known(), options, card)
	}
	return options[0]
}

func readRule(rule *Rule, c sim.Case) string {
	for _, line := range rule.Lines {
		if line.Choice == c.Choice.Name && !slices.ContainsFunc(line.Conditions, func(test Condition) bool { return !fits(c, test.Fact, test.Values...) }) {
			return line.Option.Name
		}
	}
	return c.Choice.Options[c.Habit].Name
}
