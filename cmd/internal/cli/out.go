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
	"portent/reports/figures"
	"portent/reports/folder"
	"portent/reports/output"
	"portent/reports/table"
	"portent/rules/core/english"
	"portent/sim"
	"portent/sim/analysis"
)

// addOutFlags adds --out and, to a command that draws charts, the flags that style them.
func (w *work) addOutFlags(cmd *cobra.Command) {
	what := "tables"
	if figures.Drawn(w.question.Command) {
		what = "charts, tables"
		w.look.addFlags(cmd)
	}
	addText(cmd, &w.out, "out", "write "+what+", data and index.html into this `FOLDER`, in place of printing a report")
}

// An outFolder is one that is being written. A nil outFolder writes nothing.
type outFolder struct {
	output.Output
	dir    string
	folder *folder.Folder
}

// openFolder checks all that it can before the long work starts.
func (w *work) openFolder(ctx context.Context, ready *analysis.Work, files output.Output) (*outFolder, error) {
	if !w.out.Given() {
		if w.look.drawing() || w.look.Width.Given() && !slices.Contains(appendix.Formats, files.Format) {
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
	opened, err := folder.Open(w.out.Text)
	return &outFolder{files, w.out.Text, opened}, err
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
