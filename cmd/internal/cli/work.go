package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"portent/reports"
	"portent/reports/answers"
	"portent/reports/output"
	"portent/reports/table"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
	"portent/scenarios"
	"portent/sim/analysis"
)

// A work is a command that asks a question of scenarios: the flags that all such share, and how the answers are shown.
type work struct {
	input
	question analysis.Question
	// read completes the question from the command's own flags, and gives the arguments to play. Optional.
	read func(args []string) ([]string, error)
	// end gives what follows the reports on a terminal. Optional.
	end func(*analysis.Work, []*analysis.Answer) string

	format               scenarios.Text
	tables               []string
	rounded, brief, full bool
	out                  scenarios.Text // the folder for files
	look                 lookFlags
}

const formatJSON table.Format = "json"

var formats = slices.Insert(slices.Clone(table.Formats), 1, formatJSON)

func formatNames() []string {
	return generic.Map(formats, func(f table.Format) string { return string(f) })
}

// newWork starts the work of a command.
func newWork(c analysis.Command) *work { return &work{question: analysis.Question{Command: c}} }

// command finishes a command that does this work for the scenarios that its arguments name.
func (w *work) command(a *app, cmd *cobra.Command) *cobra.Command {
	w.addPointFlags(cmd)
	if w.question.Command != analysis.Trace {
		w.addEngineFlags(cmd)
	}
	if !slices.Contains([]analysis.Command{analysis.Run, analysis.Risk, analysis.Trace, analysis.Verify}, w.question.Command) {
		cmd.Flags().Func("table", "`all` gives long tables whole", w.setWhole)
	}
	w.addOutFlags(cmd)
	addText(cmd, &w.format, "format", "the `FORMAT` of the output: "+english.Join(formatNames(), "or")+" (default text)")
	cmd.Flags().BoolVar(&w.rounded, "rounded", false, "in csv and tsv, give the tables as they are printed, not in full precision")
	cmd.Flags().BoolVar(&w.full, "full", false, "in text, tell all that the short answer leaves out")
	watch := cmd.Flags().Bool("watch", false, "play again whenever the scenario, or a file that it uses, is saved")
	cmd.ValidArgsFunction = completeArgs
	generic.MustDo(cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(formatNames(), cobra.ShellCompDirectiveNoFileComp)))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		w.folder = here
		if *watch {
			return w.watch(cmd.Context(), a, args)
		}
		ready, err := w.prepare(cmd.Context(), args)
		if err != nil {
			return err
		}
		return w.do(cmd.Context(), a, ready)
	}
	return cmd
}

// studies reports whether the answers are plain studies, which have a sheet.
func (w *work) studies() bool { return w.question.Command == analysis.Run }

// prepare reports every bad file before any is played.
func (w *work) prepare(ctx context.Context, args []string) (_ *analysis.Work, err error) {
	_, settings := split(args)
	w.question.Narrowed = settings != nil
	if w.read != nil {
		if args, err = w.read(args); err != nil {
			return nil, err
		}
	}
	if w.question.Drafts, err = w.drafts(args); err != nil {
		_, err = resolve(ctx, w.question.Drafts, err)
		return nil, err
	}
	ready, err := w.question.Prepare(ctx)
	aims := w.question.Command == analysis.Advise || w.question.Command == analysis.Audit
	if err == nil && w.player.Goal.Given() && !aims && !slices.ContainsFunc(ready.Scenarios, (*scenarios.Scenario).PlaysBest) {
		return nil, errors.New("the habit has no aim; add --play best, or leave out --worth, --price, --maximize and --minimize")
	}
	return ready, err
}

// setWhole takes --table for a command whose long tables are cut short, with a note, unless it is given.
func (w *work) setWhole(text string) error {
	if spelling.Fold(text) != reports.AllTables {
		return errors.New("only --table all applies here")
	}
	w.tables = []string{reports.AllTables}
	return nil
}

// parseFormat reads --format, which may also be a format's file ending.
func parseFormat(flag scenarios.Text) (table.Format, error) {
	if !flag.Given() {
		return table.Text, nil
	}
	for _, f := range formats {
		if name := spelling.Fold(flag.Text); name == string(f) || "."+name == f.Ext() {
			return f, nil
		}
	}
	return "", fmt.Errorf("--format: there is no format %s%s", english.Quote(flag.Text), spelling.Suggest(formatNames(), flag.Text))
}

// do answers each scenario, and prints each report as it is ready. JSON, sheets and files come once all are.
func (w *work) do(ctx context.Context, a *app, ready *analysis.Work) (err error) {
	format, err := parseFormat(w.format)
	if err != nil {
		return err
	}
	runner, err := w.runner()
	if err != nil {
		return err
	}
	look, err := w.look.parse()
	if err != nil {
		return err
	}
	out, err := w.openFolder(ctx, ready, output.Output{Look: look, Format: format, Tables: w.tables})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, out.close()) }()
	bar := startProgress(a.stderr, ready.Jobs())
	defer bar.stop()
	runner.Progress = bar.advance
	if ready.Command == analysis.Search {
		runner.Progress, ready.SoFar = nil, bar.showStanding
	}

	full := (format == table.CSV || format == table.TSV) && !w.rounded
	atEnd := format == formatJSON || full && w.studies() && w.tables == nil
	printed := !atEnd && (out == nil || format == table.CSV || format == table.TSV) // with --out, only data for a pipe
	options := reports.Options{Tables: w.tables, Full: full, Brief: w.brief, Width: look.Width, Voice: voice}
	options.Glance = format == table.Text && !w.full
	var all []*analysis.Answer
	for i, s := range ready.Scenarios {
		one, err := ready.Answer(ctx, runner, s)
		if err == nil && printed {
			err = bar.pause(func() error { return printReport(a.stdout, one, options, format, i > 0) })
		}
		if all = append(all, one); err != nil || a.stdout.closed && w.studies() && out == nil {
			return err
		}
		if one.Designs != nil && one.Designs.Stopped { // what it knows is still written
			defer func(stop error) { err = cmp.Or(err, stop) }(ctx.Err())
			ctx = context.WithoutCancel(ctx)
			break
		}
	}
	bar.stop()
	if a.verdict = ready.Verdict(); atEnd {
		if err := writeData(stoppable{ctx, a.stdout}, format, all); err != nil {
			return err
		}
	}
	if w.end != nil && !w.format.Given() {
		fmt.Fprint(a.stdout, w.end(ready, all))
	}
	return out.write(ctx, a.stderr, runner, all)
}

func printReport(w io.Writer, one *analysis.Answer, options reports.Options, format table.Format, gap bool) error {
	report, err := answers.Report(one, options)
	if err != nil {
		return err
	}
	if gap {
		fmt.Fprintln(w)
	}
	return report.Write(w, format)
}

// writeData writes all answers as one JSON document or one sheet.
func writeData(w io.Writer, format table.Format, all []*analysis.Answer) error {
	return buffered(w, func(w io.Writer) error {
		if format == formatJSON {
			return answers.WriteJSON(w, all...)
		}
		return reports.WriteSheet(w, format, generic.Map(all, func(a *analysis.Answer) *analysis.Study { return a.Study })...)
	})
}

func buffered(w io.Writer, write func(io.Writer) error) error {
	out := bufio.NewWriterSize(w, 1<<16)
	err := write(out)
	return cmp.Or(out.Flush(), err) // a failure to write is told in its own words
}

// stoppable is a writer that Ctrl-C ends.
type stoppable struct {
	ctx context.Context
	io.Writer
}

func (s stoppable) Write(b []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	return s.Writer.Write(b)
}
