package cli

import (
	"bufio"
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"portent/rules/core/generic"
)

// start runs a command until the test ends, and gives a function that reads its output up to a line with some text.
func start(t *testing.T, command string) (until func(text string) string) {
	ctx, stop := context.WithTimeout(context.Background(), time.Minute)
	printed, stdout := io.Pipe()
	code := make(chan int, 1)
	go func() {
		code <- Run(ctx, words(command), stdout, stdout)
		generic.MustDo(stdout.Close())
	}()
	t.Cleanup(func() {
		stop()
		if generic.Must(io.Copy(io.Discard, printed)); <-code != exitOK {
			t.Error("stopping it counted as a failure")
		}
	})
	lines := bufio.NewScanner(printed)
	return func(text string) string {
		t.Helper()
		for lines.Scan() {
			if strings.Contains(lines.Text(), text) {
				return lines.Text()
			}
		}
		t.Fatalf("it never said %q", text)
		return ""
	}
}

func saveByRenaming(t *testing.T, file, text string) {
	write(t, file+".new", text)
	if err := os.Rename(file+".new", file); err != nil {
		t.Fatal(err)
	}
}

func TestWatchFollowsEveryFileAndOutlastsErrors(t *testing.T) {
	t.Chdir(t.TempDir())
	script := func(die string) string { return "def step(s, p):\n    return done(n = roll('" + die + "'))" }
	write(t, "rules/a.star", script("1d4"))
	write(t, "work/one.yaml", "mechanic: ../rules/a.star\nask: n == 1")
	until := start(t, "run work --watch --out work/out --format csv --rounded")
	saved := func(file, text, says string) {
		t.Helper()
		until("Watching")
		saveByRenaming(t, file, text)
		until(says)
	}
	until("25.0%")
	saved("rules/a.star", script("1d5"), "20.0%")
	saved("rules/a.star", "def step(", "a.star:1")
	saved("work/one.yaml", "mechanic: ../rules/b.star\nask: n == 1", "cannot read")
	saved("rules/b.star", script("1d10"), "10.0%")
	saved("work/two.yaml", "title: A second\nmechanic: mage.cast", "81.0%")
}

func TestWatchOutlastsItsFolder(t *testing.T) {
	for _, c := range []struct{ from, target string }{{".", "game/spells/one.yaml"}, {".", "game"}, {"game/spells", "one.yaml"}} {
		t.Run(c.target, func(t *testing.T) {
			top := t.TempDir()
			file := filepath.Join(top, "game/spells/one.yaml")
			write(t, file, "mechanic: dice\nparams: {roll: 1d4}\nask: total == 1")
			t.Chdir(filepath.Join(top, c.from))
			until := start(t, "run --watch "+c.target)
			until("25.0%")
			until("Watching")
			if err := os.RemoveAll(filepath.Join(top, "game")); err != nil {
				t.Skip(err) // Windows keeps a working folder
			}
			until("Watching")
			write(t, file, "mechanic: dice\nparams: {roll: 1d5}\nask: total == 1")
			until("20.0%")
			until("Watching")
		})
	}
}

func TestWatchNeedsAFile(t *testing.T) {
	if code, _, stderr := try(t, "run mage.cast --watch"); code != exitError || !strings.Contains(stderr, "of your own") {
		t.Errorf("exit %d: %s", code, stderr)
	}
}
