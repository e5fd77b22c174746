package script

import (
	"context"
	"errors"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"portent/rules"
	"portent/rules/core/budget"
	"portent/rules/core/generic"
	"portent/rules/core/replay"
	"portent/sim"
	"portent/sim/simtest"
)

// withPatience gives a context in which one resolution may take so long.
func withPatience(t *testing.T, patience time.Duration) context.Context {
	machine := budget.NewMachine()
	machine.Patience = patience
	return budget.On(t.Context(), machine)
}

// patient is for scripts that the counts must stop by themselves, however slow the machine.
func patient(t *testing.T) context.Context { return withPatience(t, time.Hour) }

func load(t *testing.T, source string) *rules.Mechanic {
	t.Helper()
	m, err := Load(patient(t), nil, "test.star", []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func solve(t *testing.T, source string) error {
	m, err := Load(patient(t), nil, "test.star", []byte(source))
	if err != nil {
		return err
	}
	process, err := m.Process(patient(t), nil)
	if err == nil {
		_, err = new(sim.Runner).Run(patient(t), sim.Job{Process: process, Engine: sim.Exact})
	}
	return err
}

func cases(t *testing.T, file string) []string {
	text, err := os.ReadFile("testdata/" + file)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Split(string(text), "\n---\n")[1:]
}

// wantFault holds that a script fails on the line marked ###, with the words after the mark.
func wantFault(t *testing.T, source string) {
	t.Helper()
	before, after, _ := strings.Cut(source, " ### ")
	want, rest, _ := strings.Cut(after, "\n")
	err := solve(t, before+"\n"+rest)
	if e, ok := errors.AsType[*rules.Error](err); !ok || e.Place.File != "test.star" || e.Place.Line != strings.Count(before, "\n")+1 || !strings.Contains(err.Error(), want) {
		t.Errorf("%s\ngave: %v", source, err)
	}
}

func TestFaults(t *testing.T) {
	for _, source := range cases(t, "faults.txt") {
		wantFault(t, source)
	}
}

func TestRunaways(t *testing.T) {
	for _, source := range cases(t, "runaway.txt") {
		wantFault(t, source)
		wantFault(t, "def step(s, p):\n    if chance(0.999999): return done(a = 1)\n    "+strings.ReplaceAll(source, "\n", "\n    "))
	}
}

func TestTheClockIsALastResort(t *testing.T) {
	if _, err := Load(withPatience(t, -time.Second), nil, "slow.star", []byte("while True: pass")); err == nil || !strings.Contains(err.Error(), "took more than -1s") {
		t.Errorf("got %v", err)
	}
}

func TestCancelStopsALongStep(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Load(ctx, nil, "slow.star", []byte("while True: pass")); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// The pilot never meets these steps, so only their overrun can stop the exact engine soon.
func TestRareHeavySteps(t *testing.T) {
	err := solve(t, `
def step(s, p):
    if s == None and chance(0.9999): return done(a = 1)
    x = "x" * 1000000
    return roll("1d1000")`)
	if !errors.Is(err, sim.ErrTooLarge) {
		t.Errorf("got %v, want it to be too large", err)
	}
}

func TestHugeSources(t *testing.T) {
	for source, want := range map[string]string{
		"x = " + strings.Repeat("1-", 3_000_000) + "1":                  "bytes long",
		"x = " + strings.Repeat("1-", 90_000) + "1":                     "nested more than",
		"x = len" + strings.Repeat("()", 90_000):                        "nested more than",
		"x = " + strings.Repeat("(", 90_000):                            "test.star:1:",
		"f = lambda: f() + [" + strings.Repeat("1,", 20_000) + "]\nf()": "calls deep",
		"x = " + strings.Repeat("9", 90_000):                            "binary digits",
		"if 1: pass" + strings.Repeat("\nelif 1: 1", 5000):              "nested more than",
		"": "defines no step",
	} {
		if err := solve(t, source); err == nil || !strings.Contains(err.Error(), want) || len(err.Error()) > 1000 {
			t.Errorf("%.20s: got %.200v, want %q", source, err, want)
		}
	}
}

// The guards must leave every operation's meaning as it was.
func TestGuardsChangeNothing(t *testing.T) {
	simtest.Solve(t, load(t, `
def twice(x, by = 1 + 1, *rest, **named): return x * by + len(rest) + len(named)
def step(s, p):
    shared = [1]
    alias = shared
    alias += (2, 3)
    counts = {face: 0 for face in range(1, 7)}
    counts[roll("1d6")] += 5  # rolls once
    (x, counts["y"]), z = (1, 2), 3
    x <<= z
    checks = [
        shared == [1, 2, 3], sorted(counts.values())[-2:] == [2, 5], x == 8, 4 not in shared, "y" in counts,
        twice(*[2, 3, 4], **{"k": 1}) == 8, "-".join("b a".split()[::-1]) == "a-b", max(shared, key = lambda n: -n) == 1,
        struct(a = 1, b = 2) + struct(b = 3) == struct(b = 3, a = 1), -7 // 2 == -4, "%s%d" % ("d", 6) == "d6",
        "%dd%d" % (-2, 6) == "-2d6", "%%d%d" % 1 == "%d1", "%d" % (1 << 70) == str(1 << 70), "%d" % 2.5 == "2", "d" % () == "d",
        sum([True, 2, 0.5]) == 3.5, pow(2, 10) == 1024, pow(0.5, 2) == 0.25, pow(0, 0) == 1, len(set([1, 1]) | set([2])) == 2,
    ]
    for i in range(1000000000):
        if i: break
    return done(first_wrong = (checks + [False]).index(False) - len(checks))
`), "").Want("first_wrong == 0", 1)
}

func TestKnownFigures(t *testing.T) {
	for _, c := range []struct {
		name, source, settings, ask string
		want                        float64
	}{
		{"a state with no end", `
def start(p): return struct(n = 1, seen = (None, True, 0.5, "x", start))
def step(s, p): return done(n = s.n, kept = s.seen == start(p).seen) if chance(0.25) else s + struct(n = s.n + 1)`, "", "n * kept", 4},
		{"rolls in a while", `
def step(s, p):
    n = 1
    while chance(0.5): n += 1
    return done(n = n)`, "", "n", 2},
		{"recursion", `
def open_ended(): return 1 + open_ended() if chance(0.5) else 0
def step(s, p): return done(n = open_ended())`, "", "n", 1},
		{"a start that rolls", `
def start(p): return roll("2d6")
def step(s, p): return done(n = s)`, "", "n == 7", 1.0 / 6},
		{"faces rise", `
def step(s, p): return done(middle = faces("3d6")[1])`, "", "middle == 1", 16.0 / 216},
		{"habits", `
def step(s, p): return done(n = choose("a", [1, 2]) + choose("b", (10, 20), habit = 20) + choose("c", [100]))`, "", "n", 121},
		{"parameters", `
dialect = "Roll20"
params = {"Pool": 1, "edge": False, "luck": param(0.5, min = 0, max = 1), "mood": param("calm", options = ["calm", "angry"]), "die": "1d4"}
def step(s, p): return done(n = roll("@{pool}d6r<2") + int(p.edge) + int(chance(p.luck)) + len(p.mood) + roll(p.die))`,
			"pool=2 edge=yes luck=25% mood=Angry die=1d2", "n", 9 + 1 + 0.25 + 5 + 1.5},
		{"Notepad", "\ufeffdef step(s, p):\r\n\treturn done(n = roll('1D6'))\r\n", "", "n", 3.5},
		{"a rare written label", `
def step(s, p): return done(a = "rare" if chance(1e-9) else "usual", b = 1)`, "", "(a == rare) * 1e9", 1},
		{"a rare worked-out label", `
def step(s, p): return done(a = "tier%d" % roll("20d6>=6"))`, "", "(a == tier20) * 3656158440062976", 1},
		{"tallies", `
def start(p):
    tally(n = 10)
    return 0
def step(s, p):
    tally(n = 1, sixes = roll("1d6") == 6)
    return s + 1 if s < 2 else done(n = 100)`, "", "n + sixes", 113.5},
		{"a pair in five cards", `
def step(s, p): return done(ranks = len(set(draw(list(range(13)) * 4, 5))))`, "", "ranks == 4", 1098240.0 / 2598960},
		{"mixed cards rise", `
def step(s, p): return done(n = draw(["x", (2, "b"), 10, (2, "a"), 9.5, 10], 6) == [9.5, 10, 10, "x", (2, "a"), (2, "b")] and not draw([], 0))`, "", "n", 1},
		{"playing dice", `
def step(s, p): return done(n = play("dice", roll = "@{pool}d6", pool = 3).total)`, "", "n", 10.5},
		{"names of its own", `
dangers, tally = ["pit", "dart"], 2
def draw(n): return roll("1d%d" % n)
def play(text): return len(text)
def step(s, p): return done(n = play(dangers[draw(tally) - 1]) + play("x.star"))`, "", "n", 9.5},
		{"a label that these parameters rule out", `
params = {"n": 1}
NAMES = ["low", "high"]
def step(s, p): return done(a = NAMES[p.n])`, "n=0", "a == high", 0},
	} {
		t.Run(c.name, func(t *testing.T) { simtest.Solve(t, load(t, c.source), c.settings).Want(c.ask, c.want) })
	}
}

func TestDeclarations(t *testing.T) {
	m := load(t, `
"""A leap
over a gap."""
title = "The leap"
params = {"dice": param(2, min = 1, max = 5, help = "How many."), "gap": 4}
skills = ["dice"]
levers = "gap"
labels = {"outcome": ["over", "short", "fell in", "flew"]}
success = ["over", "flew"]
worst = ["fell in"]
cost = "harm"
dangers = {"Too slow": "time > 3"}
prices = {"time": 0.5, "fell in": 20, "Too slow": 3}
def step(s, p): return done(outcome = "over", harm = 1, time = 2)`)
	want := []rules.Measure{
		{Name: "outcome", Title: "outcome", Labels: []rules.Label{{Name: "over", Success: true}, {Name: "short"}, {Name: "fell in", Worst: true, Price: 20}, {Name: "flew", Success: true}}},
		{Name: "harm", Title: "harm", Price: 1}, {Name: "time", Title: "time", Price: 0.5},
	}
	if !reflect.DeepEqual(m.Measures, want) {
		t.Errorf("the measures are %+v", m.Measures)
	}
	if !slices.Equal(m.Dangers, []rules.Danger{{Name: "too_slow", Title: "Too slow", Ask: "time > 3", Dire: true, Price: 3}}) {
		t.Errorf("the dangers are %+v", m.Dangers)
	}
	if dice := m.Params[0]; m.Title != "The leap" || m.Summary != "A leap over a gap." || m.Cost != "harm" || !dice.Skill || dice.Max != 5 || !m.Params[1].Lever {
		t.Errorf("the mechanic is %+v", m)
	}
	if titles := generic.Map(m.Headlines, func(f rules.Figure) string { return f.Title }); !slices.Equal(titles, []string{"Success", "Fell in", "Mean harm", "Mean time"}) {
		t.Errorf("the headlines are %v", titles)
	}
}

// This one has too many states to explore, so its labels cannot all be met before the trials are played.
const wide = `
def name(total): return "lucky" if total % 97 == 0 else "kind %d" % (total % 3)
def step(s, p):
    if s == None: return roll("1d5000")
    return done(kind = name(s + roll("1d5000")), total = s)`

func TestAnyNumberOfWorkers(t *testing.T) {
	process, err := load(t, wide).Process(patient(t), nil)
	if err != nil {
		t.Fatal(err)
	}
	var first []sim.Bin
	for _, workers := range []int{1, 4} {
		result, err := (&sim.Runner{Workers: workers}).Run(patient(t), sim.Job{Process: process, Trials: 20_000, Seed: 1})
		if err != nil {
			t.Fatal(err)
		}
		kinds := result.Measure("kind")
		if first == nil {
			first = kinds.Bins
		}
		if len(kinds.Shown()) != 4 || !slices.Equal(kinds.Bins, first) {
			t.Errorf("%d workers gave %v, and one gave %v", workers, kinds.Bins, first)
		}
	}
}

func TestReplay(t *testing.T) {
	process, err := load(t, `
def start(p): return struct(hit_points = 3)
def step(s, p):
    low, high = faces("2d6")
    return done(n = high if choose("take the high die?", [False, True]) and chance(0.5) else low)`).Process(patient(t), nil)
	if err != nil {
		t.Fatal(err)
	}
	at, err := replay.Through(patient(t), process, []string{"5 2", "true", "yes"})
	if err != nil || !slices.Equal(at.Result, []int{5}) || !slices.Equal(at.Facts, []rules.Fact{{Name: "hit points", Value: 3}}) {
		t.Errorf("the replay gave %+v, %v", at, err)
	}
}

// Any source is loaded or refused.
func FuzzLoad(f *testing.F) {
	f.Add(`def step(s, p): return done(a = "n%d" % roll("2d6")) if s else struct(b = chance(0.5))`)
	f.Add("params = {'a': param(1, max = 2)}\nsuccess = ['x']\ndef step(s, p):\n x = {1: [2]}\n x[1] += faces('d6')[:1]\n return done(outcome = choose('c', ['x', 'y']))")
	f.Fuzz(func(t *testing.T, source string) {
		if m, err := Load(t.Context(), nil, "fuzz.star", []byte(source)); err == nil && len(m.Measures) == 0 {
			t.Error("the mechanic has no measures")
		}
	})
}
