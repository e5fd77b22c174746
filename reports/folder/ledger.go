package folder

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"portent/rules/core/generic"
)

// The ledger file lists what Portent wrote in a folder: under its heading, a SHA-256 sum and a name on each line.
const (
	ledgerName    = ".portent-files"
	ledgerHeading = "# Portent wrote these files, and replaces one only while it has this SHA-256 sum."
)

type entry struct{ sum, name string }

type ledger map[entry]bool

func (l ledger) names() []string {
	return generic.Map(slices.Collect(maps.Keys(l)), func(e entry) string { return e.name })
}

func (f *Folder) readLedger() (ledger, error) {
	known := ledger{}
	data, err := f.root.ReadFile(ledgerName)
	if errors.Is(err, fs.ErrNotExist) {
		return known, nil
	}
	if err != nil || !strings.HasPrefix(string(data), ledgerHeading) {
		return nil, inTheWay(f.path, []string{ledgerName})
	}
	for line := range strings.Lines(string(data)) {
		if sum, name, ok := strings.Cut(strings.TrimSpace(line), "  "); ok {
			known[entry{sum, name}] = true
		}
	}
	return known, nil
}

func (f *Folder) writeLedger(known ledger) error {
	lines := []string{ledgerHeading + "\n"}
	for e := range known {
		lines = append(lines, e.sum+"  "+e.name+"\n")
	}
	slices.Sort(lines[1:])
	s, err := f.stage(func(w io.Writer) error {
		_, err := io.WriteString(w, strings.Join(lines, ""))
		return err
	})
	if err == nil {
		err = f.root.Rename(s.temp, ledgerName)
	}
	if err != nil {
		return f.failed(ledgerName, err)
	}
	return nil
}
