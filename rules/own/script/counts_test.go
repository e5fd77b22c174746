package script

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"portent/rules"
	"portent/rules/games/ritecard"
	"portent/sim/simtest"
)

const loopScript = `
params = {"x": 1}
def coin(n): return roll("1d2") + n
HIDDEN = [coin]
def sweep(shared, p):
    x, y, s, seen, own = 0, p.x, struct(a = 1, b = 2), {}, [0]
    alias, f, a, b = shared, 0, 0, 0
    %s
    for f, a, b in COUNTS:
        %s
    return %s
def step(state, p):
    tally(t = 0)
    shared = %s
    got = %s
    return done(got = got, shared = sum(shared))
`

var (
	smallPools = []string{"0d3", "1d2", "2d3", "3d2", "1d4+1d2", "2d2+1d3+0d4", "2{2d2}", "3{1d2+1}kh2", "3d3kl2", "2d{1,1,4}", "2d2ro<1", "1d2xo", "{1d3,1d2}kh1", "2d2kh1+1d3"}
	roundLines = []string{
		"x += a * f", "x, y = y + b, x", "y = max(y, a - b)", "if a > b: break", "if a == b: continue", "if b > 1: return x + 100",
		"if a: x += roll('1d2')", "if b: y = coin(x)", "if a > 1: x = HIDDEN[0](y)", "tally(t = a)", "if b and chance(0.25): return y",
		"if a: shared.append(f)", "own[0] += b", "seen[a] = f", "if b and shared: own = shared", "s = s + struct(a = s.b + a)", "x += len(alias)",
		"x += choose('Take?', [a, 7])", "y += p.x * a", "if a: y += sum([n for g, n in counts('2d2') if g == 2])",
	}
	loopEnds = []string{"x", "y", "x * 10 + y", "f + a", "s.a", "sum(own) + len(seen)", "own.append(1) or len(shared)", "choose('End?', [x, 99])"}
)

func TestCountsAgainstEveryRoll(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		pick := func(options ...string) string { return rapid.SampledFrom(options).Draw(r, "") }
		pools := fmt.Sprintf("(%q, %q)", pick(smallPools...), pick(smallPools...))
		source := fmt.Sprintf(loopScript, pick("pass", "pass", "z = (lambda: x)()"),
			strings.Join(rapid.SliceOfN(rapid.SampledFrom(roundLines), 1, 3).Draw(r, "body"), "\n        "), pick(loopEnds...),
			pick("[]", "[roll('1d2')]"), pick("sweep(shared, p)", "1 + sweep(shared, p)", "sweep([], p)"))
		process := processOf(t, load(t, strings.Replace(source, "COUNTS", "counts"+pools, 1)), "")
		got, err := chances(process)
		if err != nil {
			r.Fatal(err, source)
		}
		plain := *process
		plain.New = func() rules.Machine { return realDice{process.New()} }
		want, err := chances(&plain)
		if err != nil {
			r.Fatal(err, source)
		}
		sameChances(r, got, want, pools+source)
	})
}

func sameChances(t interface{ Fatalf(string, ...any) }, got, want map[string]float64, source string) {
	for ending, p := range want {
		if len(got) != len(want) || math.Abs(got[ending]-p) > 1e-12 {
			t.Fatalf("got %v, want %v, from %s", got, want, source)
		}
	}
}

func TestCountsAreThoseOfFaces(t *testing.T) {
	for _, pool := range append(smallPools, "7d3", "4d2+3d4+1d3") {
		var both [2]map[string]float64
		for i, code := range []string{"sum([n * pow(8, f) for f, n in counts(%q)])", "sum([pow(8, f) for f in faces(%q)])"} {
			var err error
			if both[i], err = chances(processOf(t, load(t, "def step(s, p): return done(code = "+fmt.Sprintf(code, pool)+")"), "")); err != nil {
				t.Fatal(err)
			}
		}
		sameChances(t, both[0], both[1], pool)
	}
}

func TestLargePools(t *testing.T) {
	missed := math.Pow(0.9, 60)
	for body, want := range map[string]float64{
		`x = len([f for f, n in counts("60d10") if n == 0])`:                       10 * missed,
		`x = sum([f * n for f, n in counts("20d12+30d8+5{3d6}")])`:                 20*6.5 + 30*4.5 + 5*10.5,
		`x = sum([f * n for f, n in counts("12{3d6}kh6")])`:                        76.44155386756796,
		"x = []\n for f, n in counts('60d10'):\n  if not n: x += [0]\n x = len(x)": 10 * missed,
		"x = 0\n for f, a, b in counts('30d6', '0d8'):\n  x += roll('%dd2=2' % a)": 15,
	} {
		m := load(t, "def step(s, p):\n "+body+"\n return done(x = x)")
		simtest.Solve(t, m, "").Want("x", want)
	}
}

func TestAFaultInARareRoundNamesItsLine(t *testing.T) {
	err := solve(t, "def step(s, p):\n for f, n in counts('40d6'):\n  x = 1 // (n - 39)\n return done(x = 1)")
	if err == nil || !strings.Contains(err.Error(), ":3:") || !strings.Contains(err.Error(), "by zero") {
		t.Errorf("got %v", err)
	}
}

func TestCountsAfterKnownDice(t *testing.T) {
	m := load(t, `def step(s, p): return done(x = sum([a * b for f, a, b in counts("2d6+1d4", "2d6")]))`)
	simtest.After(t, m, "", "6 2,2,2 5").Want("x", 2)
	simtest.After(t, m, "", "6 2,2").Want("x", 1)
}

func TestManyFacesShowCounts(t *testing.T) {
	m := load(t, "def step(s, p):\n a, b = faces('40d6'), faces('30d8')\n return done(x = a[20] - b[9])")
	if told := processOf(t, m, "").Shrink.String(); !strings.Contains(told, "line 2") || !strings.Contains(told, `for face, n1, n2 in counts("40d6", "30d8")`) {
		t.Errorf("got %s", told)
	}
}

func TestCountsInAHouseRule(t *testing.T) {
	m := load(t, `extends = "ritecard.cast"
def focus_roll(dice, fatigue_on, p):
    total, fatigue, match = 0, 0, False
    for face, n in counts("%dd%d" % (dice, p.sides)):
        total, fatigue, match = total + face * n, fatigue + n * int(face >= fatigue_on), match or n > 1
    return struct(sum = total, fatigue = fatigue, match = match)`)
	for _, ask := range []string{"success", "fatigue"} {
		simtest.Solve(t, m, "dice=4").Want(ask, simtest.Solve(t, ritecard.Cast, "dice=4").Ask(ask))
	}
}
