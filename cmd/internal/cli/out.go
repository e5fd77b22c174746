package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"github.com/spf13/cobra"

	"portent/reports/appendix"
	"portent/reports/folder"
	"portent/reports/output"
	"portent/reports/table"
	"portent/rules/core/english"
	"portent/scenarios"
	"portent/sim"
	"portent/sim/analysis"
)

// outFlags say where files go, and how they look.
type outFlags struct {
	dir  scenarios.Text
	look lookFlags
}

// addFlags adds --out and, to a command that draws charts, the flags that style them.
func (o *outFlags) addFlags(cmd *cobra.Command, charts bool) {
	what := "tables"
	if charts {
		what = "charts, tables"
		o.look.addFlags(cmd)
	}
	addText(cmd, &o.dir, "out", "write "+what+", data and index.html into this `FOLDER`, in place of printing a report")
}

// An outFolder is one that is being written. A nil outFolder writes nothing.
type outFolder struct {
	output.Output
	dir    string
	folder *folder.Folder
}

// open checks all that it can before the long work starts.
func (o *outFlags) open(ctx context.Context, ready *analysis.Work, files output.Output) (*outFolder, error) {
	if !o.dir.Given() {
		if o.look.drawing() || o.look.Width.Given() && !slices.Contains(appendix.Formats, files.Format) {
			return nil, errors.New("--theme, --width, --font, --colors, --background and --chart-format style charts, which are drawn only with --out FOLDER; add it")
		}
		return nil, nil
	}
	files.Voice = voice
	if ready.Command == analysis.Run {
		if err := files.Check(ctx, ready.Scenarios); err != nil {
			return nil, err
		}
	}
	opened, err := folder.Open(o.dir.Text)
	return &outFolder{files, o.dir.Text, opened}, err
}

func (o *outFolder) close() error {
	if o == nil {
		return nil
	}
	return o.folder.Close()
}

func (o *outFolder) write(ctx context.Context, stderr io.Writer, runner *sim.Runner, all []*analysis.Answer) error {
	if o == nil {
		return nil
	}
	var mu sync.Mutex
	warnings := map[string]bool{}
	o.Warn = func(text string) {
		mu.Lock()
		defer mu.Unlock()
		warnings[text] = true
	}
	err := o.Write(ctx, runner, all, func(name string, write func(io.Writer) error) error {
		return o.folder.Add(name, func(w io.Writer) error { return buffered(stoppable{ctx, w}, write) })
	})
	if err != nil {
		return err
	}
	for _, text := range slices.Sorted(maps.Keys(warnings)) {
		fmt.Fprintln(stderr, "Warning:", table.Clean(text))
	}
	n, err := o.folder.Commit(func(earlier []string) []string { return o.Superseded(all, earlier) })
	if err == nil {
		fmt.Fprintf(stderr, "Wrote %s to %s; open %s\n", english.Count(n, "file", "files"), table.Clean(o.dir), table.Clean(filepath.Join(o.dir, output.Index)))
	}
	return err
}
