package cli

import (
	"github.com/spf13/cobra"

	"portent/scenarios"
	"portent/sim/analysis"
)

func (a *app) runCommand() *cobra.Command {
	w := newWork(analysis.Run)
	w.read = func(args []string) ([]string, error) {
		if len(args) > 0 {
			return args, nil
		}
		w.brief, w.simulate = w.tables == nil, !w.exact
		w.end = func(*analysis.Work, []*analysis.Answer) string { return afterTour }
		return scenarios.Tour(), nil
	}
	cmd := w.command(a, &cobra.Command{
		Use:   "run [TARGET...] [name=value...]",
		Short: "Play scenarios or mechanics, and print their tables",
		Long:  "Play scenarios or mechanics, and print their tables. With no target, tour the five games.",
		Example: `  portent run
  portent run storm --out charts
  portent run mage.cast arete=1..6 difficulty=5..8 --exact
  portent run mage.ritual casting=vulgar --ask 'paradox >= 6' --ask 'rolls given success'
  portent run dice 'roll=4d6kh3' --format markdown`,
	})
	cmd.Flags().StringSliceVar(&w.tables, "table", nil, "print only the tables with these `NAMES`: headlines, a measure's name, or all")
	return cmd
}

const afterTour = `
"portent run NAME" gives one of these in full, with its method and all that it assumes. Next:
  portent list                        every mechanic and shipped scenario
  portent run storm --out charts      one scenario in full, with charts
  portent risk mage.ritual arete=4    what one casting risks
  portent serve                       all of this on a web page
`
