package script

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"portent/rules"
	"portent/rules/core/budget"
	"portent/rules/core/explore"
	"portent/rules/core/generic"
	"portent/rules/core/replay"
	"portent/rules/own/script/interp"
	"portent/sim/simtest"
	_ "portent/sim/simtest/seeded"
)

func processOf(t testing.TB, m *rules.Mechanic, settings string) *rules.Process {
	t.Helper()
	process, err := m.Process(t.Context(), simtest.Values(t, m, settings))
	if err != nil {
		t.Fatal(err)
	}
	return process
}

// realDice hides from a machine that its steps are being listed, so that it solves nothing.
type realDice struct{ rules.Machine }

func (m realDice) LoadFrom(other rules.Machine, id int) {
	m.Machine.LoadFrom(other.(realDice).Machine, id)
}

func (m realDice) Step(t *rules.Table) rules.Status {
	defer func(roller rules.Roller) { t.Roller = roller }(t.Roller)
	t.Roller = struct{ rules.Roller }{t.Roller}
	return m.Machine.Step(t)
}

func chances(process *rules.Process) (map[string]float64, error) {
	joint, err := explore.Solve(context.Background(), nil, process, slices.Clone)
	if err != nil {
		return nil, err
	}
	all := map[string]float64{}
	for _, face := range joint.Roll.Dist.Faces() {
		all[fmt.Sprint(joint.Results[face.Value])] = face.P
	}
	return all, nil
}

const helpers = `
params = {"x": 1, "y": 2}
TABLE = {1: [1], 2: [2, 3]}
def die(n): return roll("1d%d" % (1 + n % 3))
def by_x(p): return die(p.x) + p.x
def by_name(p): return roll("1d2") * getattr(p, "y")
def by_text(): return roll("1d2+@{y}")
def counted(n):
    tally(t = n % 2)
    return die(n)
def pair(): return faces("2d2")
def spoil(dice): dice[0] = roll("1d2")
def entry(): return TABLE[roll("1d2")]
def nested(n): return 0 if n <= 0 else int(chance(0.25)) + nested(min(n, 2) - 1)
def picked(): return choose("which", [roll("1d2"), 5])
def adder():
    n = roll("1d2")
    return lambda m: m + n
def noted(dice):
    tally(t = dice[0])
    return 1
def step(s, p):
    a, b, l = s or 0, 1, [1, 2]
    m = l
`

var lines = []string{
	"a += die(b)", "b = by_x(p)", "a = by_name(p) - a", "b += by_text()", "a += counted(b)", "l = pair()", "m = pair(); m[0] = a", "spoil(l)",
	"a += len(entry())", "b = nested(a)", "a += picked()", "b = adder()(b)", "a += m[0]", "b += p.y", "tally(t = a)", "l = draw(l + [3], 2)",
	"for x in l: a += die(x)", "for i in range(2): b += int(chance(0.5))", "while a < 2: a += roll('1d2')", "if chance(0.5): m = l",
	"a += sum([die(i) for i in range(b % 3)])", "l = sorted([roll('1d2') + a for x in (1, 2)])", "b = len([x for x in l if chance(0.5)])",
	"m = [x + a for x in faces('2d2')]", "b = max(faces('%dd2' % p.x) + l)", "spoil(sorted(faces('2d2')))", "a = counted(sum(faces('2d2')))",
	"d = faces('3d3'); a += int(sum(d) > p.x + 4) + len([x for x in d if x > p.y])", "e = faces('2d3'); b += e[1] if a else e[0] // 2",
	"f = faces('2d3'); f.pop(); a += max(f)", "g = faces('2d3'); g[1] = 0; a += max(g)", "h = faces('2d3'); a += noted(h)",
	"j = faces('2d3'); m = j if j[0] == 1 else l; spoil(m); a += j[0] // 2", "k = draw((1, 2, 3, 4), 2); b += k[a % 2] + len([x for x in k if x > a])",
	"q = faces('2d3'); a += 0 if a < 99 else q[5]; b += q[0] // 3", "r = faces('2d3'); p += struct(x = 2); a += int(r[0] > p.x)",
	"if not s and a % 2: return 1 + b % 2", "a += play('dice', roll = '1d%d' % p.x).total",
}

// Points share one mechanic, so each meets what the earlier ones have kept.
func TestSolvingChangesNoChance(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		body := append(rapid.SliceOfN(rapid.SampledFrom(lines), 2, 5).Draw(rt, "body"), "return done(a = a, b = b + l[0])")
		m := load(t, helpers+"    "+strings.Join(body, "\n    "))
		for _, settings := range []string{"x=1 y=2", "x=2 y=2", "x=2 y=3"} {
			process := processOf(t, m, settings)
			process.New().(*machine).plan = plan{pauses: rapid.Bool().Draw(rt, "steps")}
			plain := *process
			plain.New = func() rules.Machine { return realDice{process.New()} }
			want, err := chances(&plain)
			if errors.Is(err, explore.ErrTooLarge) {
				rt.Skip(err)
			}
			got, fault := chances(process)
			if err != nil || fault != nil || !maps.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-12 }) {
				rt.Fatalf("at %s, solving gives %v, %v\nand the real dice give %v, %v", settings, got, fault, want, err)
			}
		}
	})
}

const longStep = `
params = {"dice": 30, "bonus": 0}
def hits(p):
    n = 0
    for i in range(p.dice):
        if roll("1d10") >= 7: n += 1
    return n
def step(s, p): return done(margin = hits(p) + p.bonus - hits(p))`

func TestPathsMergeWithinACall(t *testing.T) {
	got, err := chances(processOf(t, load(t, longStep), ""))
	if want := math.Pow(0.4*0.6, 30); err != nil || len(got) != 61 || math.Abs(got["[30]"]/want-1) > 1e-12 {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestPointsShareWhatTheyDoNotChange(t *testing.T) {
	m := load(t, longStep)
	hits := func(settings string) solution {
		g := processOf(t, m, settings).New().(*machine)
		return generic.Must(g.newSolver().solveFunction(t.Context(), g.globals["hits"].(*interp.Function), interp.ValueOf(g.p)))
	}
	if first := hits("bonus=1"); hits("bonus=2") != first || hits("dice=3") == first {
		t.Error("hits should be solved again for other dice, and not for another bonus")
	}
}

func TestWhatIsKeptChangesNoBudget(t *testing.T) {
	m := load(t, longStep)
	solve := func() *explore.Call[[]int] {
		process := processOf(t, m, "dice=5")
		joint, err := explore.Solve(t.Context(), nil, process, slices.Clone)
		if err != nil {
			t.Fatal(err)
		}
		return joint
	}
	if first, again := solve(), solve(); first.Work() != again.Work() || !reflect.DeepEqual(first.Roll.Dist.Faces(), again.Roll.Dist.Faces()) {
		t.Errorf("it took %d work at first, and then %d", first.Work(), again.Work())
	}
}

func TestAReplayTakesTheRealDice(t *testing.T) {
	process := processOf(t, load(t, longStep), "dice=2")
	if _, err := chances(process); err != nil {
		t.Fatal(err)
	}
	at, err := replay.Through(t.Context(), process, []string{"7", "10", "3"})
	if err != nil || at.Due.Name() != "1d10" {
		t.Fatalf("the replay gave %+v, %v", at, err)
	}
	if got, err := chances(at.Rest); err != nil || len(got) != 2 || math.Abs(got["[1]"]-0.4) > 1e-12 {
		t.Errorf("what follows is %v, %v", got, err)
	}
}

func TestSolvingOneFunction(t *testing.T) {
	g := processOf(t, load(t, longStep), "dice=2").New().(*machine)
	s, err := g.newSolver().solveFunction(t.Context(), g.globals["hits"].(*interp.Function), interp.ValueOf(g.p))
	if err != nil {
		t.Fatal(err)
	}
	got := generic.Map(s.Roll.Dist.Faces(), func(face rules.Face) string {
		return fmt.Sprintf("%v: %.3g", g.thread.ValueFrom(s.Results[face.Value].value).Starlark(), face.P)
	})
	if slices.Sort(got); !slices.Equal(got, []string{"0: 0.36", "1: 0.48", "2: 0.16"}) {
		t.Errorf("got %v", got)
	}
}

// What follows the choice is solved, and what comes before it is told as it was rolled.
func TestAdviceSeesTheRealDice(t *testing.T) {
	process := processOf(t, load(t, `
def die(): return roll("1d4")
def step(s, p):
    kept = die()
    if choose("Again?", ["keep", "again"]) == "again": kept = die()
    tally(bonus = sum([roll("1d6") for i in range(3)]))
    return done(kept = kept)`), "")
	g := explore.New(t.Context(), process, explore.Options{Budget: explore.Within(budget.Exact), Choices: true})
	if _, err := g.Explore(t.Context(), 1e-16); err != nil || !g.Closed() {
		t.Fatal(err)
	}
	var told []string
	for _, e := range g.Edges(explore.Start) {
		_, _, before := g.Situation(e.To)
		again := g.Edges(g.Edges(e.To)[1].To)
		told = append(told, fmt.Sprintf("%s %s: %d", before[0].Name(), before[0].Word(), len(again)))
	}
	if want := []string{"1d4 1: 4", "1d4 2: 4", "1d4 3: 4", "1d4 4: 4"}; !slices.Equal(told, want) {
		t.Errorf("got %q", told)
	}
}

func TestWhatThePilotMissesIsSolved(t *testing.T) {
	simtest.Solve(t, load(t, `
def step(s, p):
    hits = 0
    if chance(1e-6):
        for i in range(40): hits += int(chance(0.5))
    return done(hits = hits)`), "").Want("hits * 1e6", 20)
}

// Solving each of these calls would cost more than a point may spend.
func TestCallsThatAreSeldomAlikeArePlayedInPlace(t *testing.T) {
	simtest.Solve(t, load(t, `
def onward(s, die): return s + die * roll("1d2") - 1
def step(s, p):
    s = onward(s or 0, roll("1d20"))
    return done(passed = True) if s > 10000 else s`), "").Want("passed", 1)
}

// A step has 92,378 lists of dice, but only two ways to go.
func TestDiceThatGiveTheSameAnswersAreOneResult(t *testing.T) {
	simtest.Solve(t, load(t, `
def step(s, p):
    dice = faces("10d10")
    tally(tens = max(dice) == 10)
    return done() if s == 199 else (s or 0) + 1`), "").Want("tens", 200*(1-math.Pow(0.9, 10)))
}

// Each state calls for another function's worth of work, so some budget runs out partway through a batch.
func TestWhatIsExploredDependsOnNeitherTheCoresNorWhatIsKept(t *testing.T) {
	const source = `
def pips(n): return sum([roll("1d6") for i in range(n // 5)]) % 5
def step(s, p):
    if s == None: return 10 + roll("1d30")
    return done(a = pips(s) + pips(s // 2) + roll("1d20"))`
	kept := load(t, source)
	if _, err := chances(processOf(t, kept, "")); err != nil {
		t.Fatal(err)
	}
	explored := func(m *rules.Mechanic, work budget.Work, cores int) string {
		options := explore.Options{Budget: explore.Within(work), Parallel: func(most int, list func(int)) {
			var group sync.WaitGroup
			for core := range min(most, cores) {
				group.Go(func() { list(core) })
			}
			group.Wait()
		}}
		g := explore.New(t.Context(), processOf(t, m, ""), options)
		_, err := g.Explore(t.Context(), 1e-16)
		listed := 0
		for n := range explore.Node(g.Len()) {
			listed += rules.Count(g.Edges(n) != nil)
		}
		return fmt.Sprint(g.Len(), listed, g.Closed(), g.Exhausted(), err)
	}
	var all []string
	for work := budget.Work(10_000); work < 20_000_000; work *= 3 {
		alone := explored(load(t, source), work, 1)
		if many, again := explored(load(t, source), work, 4), explored(kept, work, 4); many != alone || again != alone {
			t.Errorf("with %d work: %s on one core, %s on four, and %s with the calls kept", work, alone, many, again)
		}
		all = append(all, alone)
	}
	if len(slices.Compact(slices.Clone(all))) < 3 {
		t.Errorf("no budget ran out partway: %q", all)
	}
}

// A step has 6^4 ways to go. Its pauses keep only what is still to be read, so those of different states are one.
func TestStepsShareTheirPauses(t *testing.T) {
	process := processOf(t, load(t, `
def start(p): return struct(left = 20, noise = 0)
def step(s, p):
    a = (s.noise + roll("1d6")) % 6
    b = (a + roll("1d6")) % 6
    if b > 9 and chance(0.5): fail("never")
    c = (b + roll("1d6")) % 6
    noise = (c + roll("1d6")) % 6
    return struct(left = s.left - 1, noise = noise) if s.left > 1 else done(noise = noise)`), "")
	g := explore.New(t.Context(), process, explore.Options{Budget: explore.Within(budget.Exact)})
	if _, err := g.Explore(t.Context(), 1e-16); err != nil || !g.Closed() {
		t.Fatal(err)
	}
	if want := 1 + (20*4*6 - 5) + 6; g.Len() != want {
		t.Errorf("there are %d nodes, want %d", g.Len(), want)
	}
}
