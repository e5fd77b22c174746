// Package cli is Portent's command line.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/spf13/cobra"

	"portent/reports"
	"portent/rules/core/budget"
	"portent/sim/analysis"
)

// The exit codes.
const (
	exitOK          = 0
	exitFailed      = 1 // a check failed, or a goal broke
	exitError       = 2 // bad input, or output that could not be written
	exitUnsure      = 3 // a check could not tell
	exitInterrupted = 130
)

// softMemory is where garbage is collected sooner than usual, so that no command passes 400 MB.
const softMemory = 280 << 20

// An app is one run of the command line.
type app struct {
	stdout  *pipe
	stderr  io.Writer
	verdict analysis.Verdict
}

// Main runs the process's own command line, and returns its exit code.
func Main() int {
	if _, set := os.LookupEnv("GOMEMLIMIT"); !set {
		debug.SetMemoryLimit(softMemory)
		debug.SetGCPercent(300) // a sweep keeps little, and would be collected again and again
	}
	signal.Ignore(syscall.SIGPIPE) // so that a closed pipe cannot end the process while it has files half written
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends it at once
	return Run(budget.On(ctx, budget.NewMachine()), os.Args[1:], os.Stdout, os.Stderr)
}

// Run runs a command line, and returns its exit code.
func Run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	a := &app{stdout: &pipe{w: stdout}, stderr: stderr}
	root := a.root()
	root.SetArgs(append([]string{}, args...))
	root.SetOut(a.stdout)
	root.SetErr(stderr)
	err := root.ExecuteContext(ctx)
	if err == nil {
		err = a.stdout.err
	}
	switch {
	case err == nil:
		return [...]int{analysis.Holds: exitOK, analysis.Unsure: exitUnsure, analysis.Fails: exitFailed}[a.verdict]
	case ctx.Err() != nil:
		fmt.Fprintln(stderr, "portent: interrupted")
		return exitInterrupted
	}
	printError(stderr, err)
	return exitError
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "portent",
		Short: "Odds and balance for tabletop magic systems",
		Long: `Portent works out the odds of tabletop magic systems, by playing millions of resolutions or by solving them.

A TARGET is a mechanic (mage.ritual), a shipped scenario (storm), a scenario file, a folder of them, a .star script,
an .anydice program or a random table.
name=value sets a parameter; name=1..6 and name=a,b sweep it. "portent list" shows what there is.`,
		Example: `  portent run
  portent risk mage.ritual arete=4 casting=vulgar
  portent run mage.cast arete=1..6 difficulty=5..8 --out charts
  portent serve`,
		Version:       reports.Version,
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.SetVersionTemplate("portent {{.Version}}\n")
	root.SetFlagErrorFunc(flagError)
	root.AddCommand( // in the order of the help
		a.runCommand(), a.riskCommand(), a.adviseCommand(), a.traceCommand(),
		a.tuneCommand(), a.sensitivityCommand(), a.auditCommand(), a.checkCommand(), a.compareCommand(), a.verifyCommand(),
		a.listCommand(), a.newCommand(), a.schemaCommand(), a.serveCommand(), a.versionCommand(),
	)
	return root
}

func init() { cobra.EnableCommandSorting = false }

func (a *app) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print Portent's version",
		Args:  cobra.NoArgs,
		Run:   func(*cobra.Command, []string) { fmt.Fprintln(a.stdout, "portent", reports.Version) },
	}
}

// A pipe is standard output. Once its reader has gone, as after "| head", it drops what is written.
type pipe struct {
	w      io.Writer
	closed bool
	err    error // any other failure
}

func (p *pipe) Write(b []byte) (int, error) {
	if p.closed {
		return len(b), nil
	}
	n, err := p.w.Write(b)
	if p.closed = errors.Is(err, syscall.EPIPE); p.closed || err == nil {
		return len(b), nil
	}
	p.err = fmt.Errorf("cannot write the results: %w", err)
	return n, p.err
}
