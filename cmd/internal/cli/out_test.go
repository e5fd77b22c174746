package cli

import (
	"bytes"
	"context"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"portent/reports/output"

	"golang.org/x/image/font/gofont/gomono"
)

// filesOf runs a command with --out, and gives what it wrote by name.
func filesOf(t *testing.T, args ...string) map[string][]byte {
	t.Helper()
	dir := t.TempDir()
	var stderr strings.Builder
	if code := Run(context.Background(), append(args, "--out", dir), io.Discard, &stderr); code != 0 {
		t.Fatalf("exit %d: %s", code, &stderr)
	}
	return filesIn(t, dir)
}

func filesIn(t *testing.T, dir string) map[string][]byte {
	t.Helper()
	files := map[string][]byte{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name], err = os.ReadFile(filepath.Join(dir, name))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestFlagsRestyleEveryChart(t *testing.T) {
	font := filepath.Join(t.TempDir(), "Book.ttf")
	if err := os.WriteFile(font, gomono.TTF, 0o600); err != nil {
		t.Fatal(err)
	}
	run := func(more string) map[string][]byte {
		args := strings.Fields("run mage.cast arete=1..3 --trials 1000 --theme print --width 84mm --chart-format SVG,pdf --format typst " + more)
		if strings.HasSuffix(more, "--font") {
			args = append(args, font)
		}
		return filesOf(t, args...)
	}
	one, many, builtIn := run("--workers 1 --font"), run("--workers 4 --font"), run("")
	for name, file := range one {
		if !bytes.Equal(file, many[name]) {
			t.Errorf("%s differs between runs", name)
		}
		if filepath.Ext(name) == ".svg" && (!bytes.Contains(file, []byte(`width="84mm"`)) || bytes.Equal(file, builtIn[name])) {
			t.Errorf("%s is not 84 mm wide and in the book's font", name)
		}
	}
	for _, name := range []string{output.Index, "mage-cast/success-curve.svg", "mage-cast/success-curve.pdf", "mage-cast/headlines.typ"} {
		if len(one[name]) == 0 {
			t.Errorf("%s was not written", name)
		}
	}
}

func TestBadLooksAreRefusedBeforePlay(t *testing.T) {
	for flags, want := range map[string]string{
		"--theme sepia": "screen or print", "--width 3": "40 to 600 mm", "--chart-format eps": "svg, pdf or png",
		"--font missing.otf": "missing.otf", "--font out_test.go": "not a TTF or OTF",
	} {
		var stdout, stderr strings.Builder
		dir := filepath.Join(t.TempDir(), "out")
		code := Run(context.Background(), append(strings.Fields("run mage.cast "+flags), "--out", dir), &stdout, &stderr)
		if _, err := os.Stat(dir); code != 2 || err == nil || stdout.Len() > 0 || !strings.Contains(stderr.String(), want) {
			t.Errorf("%s gave exit %d, %q and %q", flags, code, &stdout, &stderr)
		}
	}
}

func TestSearchAndSensitivityDrawTheirCharts(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "a b.yaml", "mechanic: mage.cast\nexpect: [{ask: success, at_least: 80%, at_most: 85%}]")
	said := succeed(t, "tune 'a b.yaml' casting=vulgar --vary arete=2..4 --vary difficulty=4..7 --out out")
	_, command, _ := strings.Cut(said, "To play the first design:\n  portent ")
	if played := succeed(t, command); !strings.Contains(command, "casting=vulgar") || !strings.Contains(played, "Success") {
		t.Errorf("portent %s gave\n%s", command, played)
	}
	succeed(t, "sensitivity mage.cast --out out --theme print --width 40mm")
	for file, says := range map[string]string{"out/a-b/design-map.svg": "Where every goal holds", "out/mage-cast/tornado.svg": "tornado"} {
		if !strings.Contains(read(t, file), says) {
			t.Errorf("%s lacks %q", file, says)
		}
	}
}

func TestARebuildKeepsWhatADocumentIncludes(t *testing.T) {
	const run = "run dice roll=2d6 --out book"
	for name, c := range map[string]struct {
		format, file, text string
		kept               bool
	}{
		"an edited appendix":   {"typst", "appendix.typ", "// mine", true},
		"a book of one's own":  {"typst", "book.typ", `#include "appendix.typ"`, true},
		"a chapter, in LaTeX":  {"latex", "chapters/odds.tex", `\input{appendix}`, true},
		"notes that name none": {"typst", "notes.md", "See the odds.", false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			succeed(t, run+" --format "+c.format)
			before := filesIn(t, "book")
			write(t, "book/"+c.file, string(before[c.file])+c.text)
			succeed(t, run)
			succeed(t, run)
			after, pictures := filesIn(t, "book"), 0
			for file := range before {
				if _, kept := after[file]; strings.HasPrefix(file, "appendix") && kept != c.kept {
					t.Errorf("%s is kept: %v", file, kept)
				}
				if strings.HasPrefix(file, "appendix/") {
					pictures++
				}
			}
			if pictures == 0 {
				t.Error("the appendix had no pictures")
			}
		})
	}
}
