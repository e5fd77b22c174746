package script

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/own/notation"
)

// manyFalls is the fewest ways for a step's faces to fall that may be why a script is too large to solve.
const manyFalls = 1000

// wholeRolls are the calls of faces in one step of the pilot.
type wholeRolls struct {
	texts []string
	ways  []float64
	line  int32 // of the one with the most ways
}

func (w *wholeRolls) see(text string, ways float64, line int32) {
	if len(w.ways) == 0 || ways > slices.Max(w.ways) {
		w.line = line
	}
	if len(w.texts) < 3 || line == w.line && ways > slices.Max(w.ways) {
		w.texts, w.ways = append(w.texts, text), append(w.ways, ways)
	}
}

func (w *wholeRolls) allWays() float64 {
	all := 1.0
	for _, ways := range w.ways {
		all *= ways
	}
	return all
}

// howToShrink tells where counts could take the place of listing whole rolls, given the pilot's widest. It may be empty.
func (g *game) howToShrink(ctx context.Context, widest wholeRolls, seen piloted) rules.Message {
	dependent := func(text string) bool {
		pool, err := notation.ReadCounts(ctx, text, g.dialect, g.numbers)
		return err != nil || pool.Counted == nil
	}
	if widest.allWays() < manyFalls || slices.ContainsFunc(widest.texts, dependent) {
		if line := g.outline.wholeCounts; line > 0 && seen.paths > manyFalls*float64(seen.steps) {
			return rules.Asidef("line %d lists every way that its dice can fall; counts is solved face by face only in the first line of a for", line)
		}
		return rules.Message{}
	}
	names := []string{"n"}
	if len(widest.texts) > 1 {
		names = nil
		for i := range widest.texts {
			names = append(names, fmt.Sprint("n", i+1))
		}
	}
	texts := generic.Map(widest.texts, func(text string) string { return printable(text, 60) })
	return rules.Asidef("faces, on line %d, lists every way that %s can fall; to be solved face by face, write: for face, %s in counts(%s)",
		widest.line, english.Join(texts, "and"), strings.Join(names, ", "), strings.Join(generic.Map(texts, strconv.Quote), ", "))
}
