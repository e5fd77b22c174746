package cli

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"portent/reports/answers"
	"portent/reports/table"
	"portent/rules/core/generic"
	"portent/scenarios"
	"portent/sim/analysis"
)

func (a *app) tuneCommand() *cobra.Command {
	var vary []string
	w := newWork(analysis.Search)
	q := &w.question
	w.read = func(args []string) ([]string, error) {
		if vary == nil || slices.ContainsFunc(vary, func(text string) bool { return !strings.Contains(text, "=") }) {
			return nil, errors.New("say what to tune, and the values to try, as in --vary difficulty=3..9")
		}
		dials := generic.Map(vary, func(text string) scenarios.Text {
			name, _, _ := strings.Cut(text, "=")
			return scenarios.Text{Text: strings.TrimSpace(name), Place: scenarios.Place{Field: "--vary"}}
		})
		switch aimed := q.Target.Value.Given(); {
		case !aimed && (w.asks != nil || q.Target.Within.Given()):
			return nil, errors.New("--ask and --within go with a target to aim at, as in --target 65%; with none, tune aims at the scenario's expect lines")
		case !aimed:
			q.Dials = dials
			w.end = func(_ *analysis.Work, all []*analysis.Answer) string { return w.designCommands(args, all) }
		case len(vary) > 1 || q.MaxTrials.Given():
			return nil, errors.New("--target takes one --vary, and no --max-trials; to vary several settings, leave it out, " +
				"and give a scenario a line such as: expect: [{ask: success, at_least: 60%, at_most: 70%}]")
		case len(w.asks) > 1:
			return nil, errors.New("tune aims one ask at the target; give --ask once")
		default:
			q.Command, q.Target.Param = analysis.Tune, dials[0]
		}
		return slices.Concat(args, vary), nil
	}
	cmd := w.command(a, &cobra.Command{
		Use:   "tune TARGET [name=value...] --vary NAME=VALUES... [--ask ASK] [--target VALUE]",
		Short: "Find the setting nearest a target, or the designs that meet your goals",
		Long: "With --target, find the setting that brings an ask nearest it, at each point of a sweep. With no --ask, it is the scenario's first figure.\n" +
			"With no --target, try every combination of the --vary settings against the scenario's expect lines.",
		Example: `  portent tune mage.cast arete=4 --vary difficulty=3..9 --ask success --target 65%
  portent tune mage.ritual arete=2..6 willpower=4,6,8 --vary successes=1..30 --target 65% --format markdown
  portent tune my-scenarios --vary arete=1..5 --vary difficulty=5..9`,
	})
	cmd.Flags().StringArrayVar(&vary, "vary", nil, "a parameter to tune and the values to try, as `NAME=VALUES`; give it again for more")
	addText(cmd, &q.Target.Value, "target", "the `VALUE` to aim at, such as 65%")
	addText(cmd, &q.Target.Within, "within", "how far off is still near, as a `VALUE` (default 5% for a chance, else a tenth of the target)")
	addText(cmd, &q.MaxTrials, "max-trials", "when simulating a design, the `NUMBER` of trials at which to give up; with it, every design gets its turn")
	return cmd
}

// designCommands gives the command that plays each search's first design, on a line that can be copied.
func (in *input) designCommands(args []string, all []*analysis.Answer) string {
	targets, settings := split(args)
	flags := generic.Filter([]scenarios.Text{in.after, in.characters}, scenarios.Text.Given)
	player := generic.FlatMap(in.player.Settings(), func(s scenarios.Setting) []scenarios.Text { return s.Values })
	for _, flag := range append(flags, player...) {
		settings = append(settings, flag.Place.Field+"="+flag.Text)
	}
	slices.Sort(settings)
	text := "\nTo play the first design:\n"
	for _, a := range all {
		if s := a.Scenario; len(all) > 1 && len(s.Files) > 0 && !s.Files[0].Shipped {
			targets = []string{s.Files[0].Path}
		} else if len(all) > 1 {
			targets = []string{s.Name}
		}
		words := slices.Concat(targets, answers.DesignSettings(a.Designs, a.Designs.Listed[0], voice), settings)
		text += "  portent run " + table.Clean(strings.Join(generic.Map(words, forShell), " ")) + "\n"
	}
	return text
}

var plainWord = regexp.MustCompile(`^[\w./:=,%+@-]+$`)

// forShell quotes a word if a shell would change it.
func forShell(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

func (a *app) sensitivityCommand() *cobra.Command {
	return newWork(analysis.Sensitivity).command(a, &cobra.Command{
		Use:   "sensitivity TARGET [name=value...] [--ask ASK]",
		Short: "Show which settings matter most",
		Long:  "Move each setting one step either way, and show how far the first ask follows. With no --ask, it is the scenario's first figure.",
		Example: `  portent sensitivity mage.ritual arete=4 difficulty=7 successes=10
  portent sensitivity mage.cast casting=vulgar --ask paradox --out charts`,
	})
}

func (a *app) auditCommand() *cobra.Command {
	return newWork(analysis.Audit).command(a, &cobra.Command{
		Use:   "audit TARGET [name=value...]",
		Short: "Find dead table rows, cliffs, and places where more skill does worse",
		Example: `  portent audit ritecard.cast dice=2
  portent audit mage.cast difficulty=9`,
	})
}

// summary ends the reports on several targets with their verdicts. One target's report has said it already.
func summary(verdicts []string) string {
	if len(verdicts) == 1 {
		return ""
	}
	return "\n" + strings.Join(generic.Map(verdicts, func(line string) string { return table.Paragraph(table.Text, line) }), "")
}

func (a *app) checkCommand() *cobra.Command {
	w := newWork(analysis.Check)
	w.end = func(ready *analysis.Work, all []*analysis.Answer) string {
		return summary(answers.Checked(all, ready.Unchecked))
	}
	cmd := w.command(a, &cobra.Command{
		Use:     "check TARGET...",
		Short:   "Test scenarios' expect lines",
		Long:    "Test scenarios' expect lines. It exits 1 if one fails, and else 3 if one can't be told.",
		Example: "  portent check storm\n  portent check my-scenarios",
	})
	addText(cmd, &w.question.MaxTrials, "max-trials", "when simulating, the `NUMBER` of trials at which to give up (default up to 1e8)")
	return cmd
}

func (a *app) verifyCommand() *cobra.Command {
	w := newWork(analysis.Verify)
	w.read = func(args []string) ([]string, error) {
		if w.question.Tabled = w.simulate && !w.direct; w.exact {
			return nil, errors.New("verify holds a simulation to the exact engine, so it takes no --exact")
		}
		return args, nil
	}
	w.end = func(_ *analysis.Work, all []*analysis.Answer) string { return summary(answers.Verified(all)) }
	return w.command(a, &cobra.Command{
		Use:   "verify TARGET... [name=value...]",
		Short: "Hold direct simulation to the exact engine",
		Long: "Hold direct simulation, or with --simulate the usual kind, to the exact engine.\n" +
			"It exits 1 if they disagree, and 3 if nothing was small enough to solve.",
		Example: "  portent verify storm\n  portent verify mage.cast arete=1..5 --trials 1e7",
	})
}
