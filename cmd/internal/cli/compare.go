package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"portent/sim/analysis"
)

func (a *app) compareCommand() *cobra.Command {
	w := newWork(analysis.Compare)
	w.read = func(args []string) ([]string, error) {
		if targets, _ := split(args); len(targets) != 2 {
			return nil, errors.New("name the old version and then the new one, as in: portent compare old/day.yaml day.yaml")
		}
		return args, nil
	}
	cmd := w.command(a, &cobra.Command{
		Use:   "compare OLD NEW [name=value...]",
		Short: "Tell what a new version of a design changed",
		Long: "Tell what a new version changed: its goals, its figures, best play, and its settings and cells. Each version is a scenario, " +
			"a script or a mechanic.\nIt exits 1 if a goal broke, and else 3 if one may have.",
		Example: "  portent compare storm my-scenarios/a.yaml arete=4\n  portent compare mage.cast mage.ritual arete=2..5 --table all",
	})
	addText(cmd, &w.question.MaxTrials, "max-trials", "when simulating a goal, the `NUMBER` of trials at which to give up (default up to 1e8)")
	return cmd
}
