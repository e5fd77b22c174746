package anydice

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"portent/rules/core/dice"
	"portent/rules/core/generic"
	_ "portent/sim/simtest/seeded"
)

// check holds that any text is refused with a place inside it, or runs to dice whose chances add up to 1.
// It returns the outputs that were listed.
func check(t rapid.TB, source string) (*file, []shown) {
	const work = 200_000
	f := &file{name: "fuzz"}
	var all []shown
	at, err := dice.Catch(func() {
		f.program = parse(source)
		m := f.start(context.Background(), work, nil)
		f.body.run(m)
		for _, o := range m.outputs {
			l, sum := m.List(o.die), 0.0
			for _, face := range l.Faces() {
				sum += face.P
			}
			if l.Dist != nil && !(math.Abs(sum-1) < 1e-9) {
				t.Fatalf("the chances of %s add up to %g", o.source, sum)
			} else if l.Dist != nil {
				all = append(all, o)
			}
		}
	})
	if err != nil && !errors.Is(err, dice.ErrTooLarge) && (f.program == nil && at.Column < 1 || int(at.Line) > 1+strings.Count(source, "\n")) {
		t.Fatalf("the fault has no place in the program: %v", err)
	}
	return f, all
}

func FuzzProgram(f *testing.F) {
	files := generic.Must(filepath.Glob("testdata/*.anydice"))
	for _, path := range files {
		source := generic.Must(os.ReadFile(path))
		f.Add(string(source))
	}
	f.Fuzz(func(t *testing.T, source string) { check(t, source) })
}

func TestAnyTokensAreRefusedOrRun(t *testing.T) {
	tokens := strings.Fields(`output output function: result: if else loop over named set to "[A]" \ A B: A: :n :s 0 2 3 d d f ( ) { } [ ] , .. : + - * / ^ @ # ! = <= & highest of`)
	rapid.Check(t, func(t *rapid.T) {
		for range 20 {
			check(t, "A: 2d3 output "+strings.Join(rapid.SliceOfN(rapid.SampledFrom(tokens), 1, 12).Draw(t, "tokens"), " "))
		}
	})
}

// An example is an expression written twice: with every parenthesis, and with only those that precedence needs.
type example struct {
	full, bare string
	level      int
}

func (e example) under(level int) string {
	if e.level < level {
		return "(" + e.bare + ")"
	}
	return e.bare
}

func drawExample(t *rapid.T, depth int) example {
	signs := [][]string{{"&", "|"}, {"=", "!=", "<", ">="}, {"+", "-"}, {"*", "/"}, {"^"}, {"@"}, {"d"}}
	tightest := len(signs)
	kind := rapid.IntRange(0, 5).Draw(t, "kind")
	if depth == 0 || kind == 0 {
		text := rapid.SampledFrom([]string{"0", "1", "2", "3", "d3", "(2d2)", "{1,3}", "d{}", "[explode d2]"}).Draw(t, "atom")
		return example{text, text, tightest}
	}
	a := drawExample(t, depth-1)
	if kind == 1 {
		sign := rapid.SampledFrom([]string{"-", "!", "#", "d "}).Draw(t, "prefix")
		return example{sign + "(" + a.full + ")", sign + a.under(tightest), tightest}
	}
	b := drawExample(t, depth-1)
	if kind == 2 {
		call := rapid.SampledFrom([]string{"[highest %s of %s]", "[count %s in %s]", "[%s contains %s]", "[pick %s from %s]"}).Draw(t, "call")
		return example{fmt.Sprintf(call, a.full, b.full), fmt.Sprintf(call, a.bare, b.bare), tightest}
	}
	level := rapid.IntRange(0, tightest-1).Draw(t, "level")
	sign := rapid.SampledFrom(signs[level]).Draw(t, "sign")
	return example{fmt.Sprintf("(%s) %s (%s)", a.full, sign, b.full), a.under(level) + " " + sign + " " + b.under(level+1), level}
}

func TestPrecedenceAndSampling(t *testing.T) {
	const pick = "function: pick N:n from ROLL:s { if N != 1@ROLL { result: N + d2 } } "
	rapid.Check(t, func(t *rapid.T) {
		e := drawExample(t, 3)
		f, outputs := check(t, pick+"output "+e.full+" output "+e.bare)
		if len(outputs) == 0 {
			return
		}
		if len(outputs) != 2 || outputs[0].die != outputs[1].die {
			t.Fatalf("%s and %s differ", e.full, e.bare)
		}
		if err := compareSampled(t, f, outputs[0]); err != nil && !strings.Contains(err.Error(), "cannot be sampled") {
			t.Fatal(err)
		}
	})
}
