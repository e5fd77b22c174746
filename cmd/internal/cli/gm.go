package cli

import (
	"github.com/spf13/cobra"

	"portent/sim/analysis"
)

func (a *app) riskCommand() *cobra.Command {
	return newWork(analysis.Risk).command(a, &cobra.Command{
		Use:   "risk TARGET [name=value...]",
		Short: "Tell one casting's odds and dangers in a few sentences",
		Example: `  portent risk mage.ritual arete=4 sphere=3 casting=vulgar
  portent risk mage.ritual arete=4 --after 2,0,3
  portent risk ritecard.cast dice=3`,
	})
}

func (a *app) adviseCommand() *cobra.Command {
	return newWork(analysis.Advise).command(a, &cobra.Command{
		Use:   "advise TARGET [name=value...] [--worth N | --maximize ASK | --minimize ASK]",
		Short: "Find the best play over a mechanic's decisions",
		Example: `  portent advise mage.ritual arete=4 sphere=3 casting=vulgar --worth 15
  portent advise mage.ritual arete=4 --after 2,0,3 --worth 15 --price willpower_spent=2
  portent advise mage.ritual --maximize 'success and paradox < 3'`,
	})
}

func (a *app) traceCommand() *cobra.Command {
	w := newWork(analysis.Trace)
	cmd := w.command(a, &cobra.Command{
		Use:   "trace TARGET [name=value...]",
		Short: "Tell one resolution, roll by roll",
		Long:  "Tell one resolution, roll by roll. With --where it exits 1 if no resolution can match, and 3 if none was found.",
		Example: `  portent trace mage.ritual arete=4 --seed 7
  portent trace mage.ritual casting=vulgar --where 'paradox >= 10'`,
	})
	addText(cmd, &w.question.Where, "where", "find a resolution that meets this `CONDITION`")
	return cmd
}
