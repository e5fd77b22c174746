package limits_test

import (
	"flag"
	"fmt"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"math"
	"os"
	"strings"
	"testing"

	"portent/rules/core/budget"
)

var update = flag.Bool("update", false, "write docs/limits.md")

const opening = "<!-- Written by `make docs`, from rules/core/limits. -->" + `

# Limits

Input past a limit is refused with a message that names it, and exit code 2. Nothing is cut down to fit. Each parameter
also has its own range, which ` + "`portent list MECHANIC`" + ` gives.
`

const workAndMemory = `
## Work and memory

Work is counted in rolls and not in seconds, so what can be solved is the same on every machine.

- A command spends about %s rolls on a scenario, a few seconds of one core, and shares them among its points. A long sweep
  therefore gets fewer trials at each point, unless you set the trials.
- Solving one point exactly may take up to %s rolls, fewer of a slow script, and %d MB: about half a million states. A point
  that needs more than its share is simulated. With ` + "`--exact`" + ` each point gets the full amount, and one that needs more is refused.
- Past that, ` + "`--exact`" + ` tries a rule with no loop again, keeping less of it, which can take several seconds to refuse. An ask
  can then read only one tally, such as rounds.
- Best play with ` + "`--exact`" + ` may take %s rolls and %d MB. A search may take six times a command's work.
- The points under way share %d MB, and only one at a time may grow past that, so more cores take little more memory.
- Simulation has no limit on states, and its memory does not grow with the trials.
- A command has one limit in time: a resolution of a script may take %g seconds.
`

// figure writes a number as the manual does: 4,096, 30 million or 10^12.
func figure(n int64) string {
	switch {
	case n >= 1e12:
		return fmt.Sprintf("10^%.4g", math.Log10(float64(n)))
	case n%1e6 == 0:
		return figure(n/1e6) + " million"
	case n >= 1000:
		thousands := fmt.Sprint(n / 1000)
		if n >= 1e6 {
			thousands = fmt.Sprintf("%d,%03d", n/1e6, n/1000%1000)
		}
		return fmt.Sprintf("%s,%03d", thousands, n%1000)
	}
	return fmt.Sprint(n)
}

// section gives the heading, the text and the table of one group of limits.
func section(t *testing.T, group *ast.GenDecl) string {
	t.Helper()
	text := "\n## " + group.Doc.Text() + "\n| | At most |\n|---|---|\n"
	for _, spec := range group.Specs {
		limit := spec.(*ast.ValueSpec)
		value, err := types.Eval(token.NewFileSet(), nil, token.NoPos, types.ExprString(limit.Values[0]))
		if err != nil {
			t.Fatal(err)
		}
		n, whole := constant.Int64Val(constant.ToInt(value.Value))
		if !whole || limit.Comment == nil {
			t.Fatalf("%s must be a whole number with a comment", limit.Names[0])
		}
		text += fmt.Sprintf("| %s | %s |\n", strings.TrimSpace(limit.Comment.Text()), figure(n))
	}
	return text
}

func TestGeneratedPagesAreCurrent(t *testing.T) {
	source, err := parser.ParseFile(token.NewFileSet(), "limits.go", nil, parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	want := opening + fmt.Sprintf(workAndMemory, figure(int64(budget.Usual)), figure(int64(budget.Exact)),
		budget.JobBytes>>20, figure(int64(budget.BestPlay)), budget.BestPlayBytes>>20, budget.SharedBytes>>20, budget.NewMachine().Patience.Seconds())
	for _, group := range source.Decls {
		want += section(t, group.(*ast.GenDecl))
	}
	const page = "../../../docs/limits.md"
	if *update {
		if err := os.WriteFile(page, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(page); err != nil || string(got) != want {
		t.Errorf("docs/limits.md is out of date; run make docs (%v)", err)
	}
}
