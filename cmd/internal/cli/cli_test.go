package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"portent/sim/simtest"
)

var word = regexp.MustCompile(`(?:'[^']*'|[^\s'])+`)

// words splits a command line as a shell does, knowing only single quotation marks.
func words(command string) []string {
	all := word.FindAllString(command, -1)
	for i := range all {
		all[i] = strings.ReplaceAll(all[i], "'", "")
	}
	return all
}

func try(t *testing.T, command string) (code int, stdout, stderr string) {
	return tryIn(t.Context(), command)
}

func tryIn(ctx context.Context, command string) (code int, stdout, stderr string) {
	var out, errs strings.Builder
	code = Run(ctx, words(command), &out, &errs)
	return code, out.String(), errs.String()
}

func succeed(t *testing.T, command string) string {
	t.Helper()
	code, stdout, stderr := try(t, command)
	if code != 0 {
		t.Fatalf("portent %s: exit %d\n%s%s", command, code, stdout, stderr)
	}
	return stdout
}

func read(t *testing.T, file string) string {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func write(t *testing.T, file, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o777), os.WriteFile(file, []byte(text), 0o666)); err != nil {
		t.Fatal(err)
	}
}

func TestCommandsSayAndExit(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "fails.yaml", "mechanic: dice\nparams: {roll: 1d6}\nexpect: [{ask: total == 6, at_least: 20%}]")
	write(t, "close.yaml", "mechanic: dice\nparams: {roll: 1d4}\nexpect: [{ask: total == 4, at_least: 25%}]")
	write(t, "nowhere.yaml", "mechanic: mage.cast\nsweep: {arete: 1..3}\nexpect: [{ask: success, where: arete > 5, at_least: 60%}]")
	write(t, "aimless.star", "def step(s, p):\n    return done(outcome = choose(\"Way?\", [\"left\", \"right\"]))")
	write(t, "bad/a.yaml", "mechanic: mage.cast\nparams: {arate: 3}")
	write(t, "bad/b.yaml", "mechanic: [")
	for _, c := range []struct {
		command string
		code    int
		says    string
	}{
		{"version", 0, "portent 0."},
		{"run dice roll=2d6 --exact --ask 'total == 13'", 0, "impossible"},
		{"run dice roll=2d6", 0, "Solved exactly"},
		{"run dice roll=2d6 --seed 2", 0, "Simulated"},
		{"run dice roll=2d6 --direct --ask 'total == 13'", 0, "never seen"},
		{"run dice roll=d100000+@n n=1..600", 2, "limit of 160 MB"},
		{"run dice roll=d@n n=100000,100..400", 0, "Solved exactly"},
		{"advise twentybelow.gifts --full", 0, "no success to aim at"},
		{"run mage.cast" + strings.Repeat(" --ask success", 1001), 2, "the limit is 1000"},
		{"check nowhere.yaml", 2, "would test nothing"},
		{"check fails.yaml", 1, "fails"},
		{"check close.yaml", 0, "holds"},
		{"check close.yaml --simulate --max-trials 1e5", 3, "can't tell"},
		{"trace dice roll=1d6 --where 'total == 7'", 1, "total == 7"},
		{"audit ritecard.cast dice=2 --trials 1000 --direct --full", 0, "unseen"},
		{"audit ritecard.cast dice=2 --trials 1000 --simulate --full", 0, "needs a setting"},
		{"audit scion.roll pool=8 --full", 0, "cliff"},
		{"list mage.cast", 0, "More settings:"},
		{"list mage.cast --full", 0, "Headline figure"},
		{"tune dice roll=1d6+@x --vary x=0..2 --ask total --target 20", 0, "near"},
		{"new mage.cast fails.yaml", 2, "already exists"},
		{"new mage.cast rule.yaml --house-rule", 2, "must end in .star"},
		{"new mage.cast arete=3 --house-rule", 2, "holds no settings"},
		{"new dice --house-rule", 2, "one of the games' mechanics"},
		{"run bad", 2, `a.yaml:2:10: mage.cast has no parameter "arate"; did you mean "arete"?`},
		{"run bad", 2, "b.yaml:"},
		{"run mage.cats", 2, `did you mean "mage.cast"?`},
		{"run mage.cast arete=3 Arete=4", 2, "given twice"},
		{"run mage.cast arete=11", 2, "from 1 to 10"},
		{"run mage.cast arete=1..1000000000", 2, "from 1 to 10"},
		{"run mage.cast --trails 5", 2, "did you mean --trials?"},
		{"run mage.cast --trials 1e13", 2, "1e12"},
		{"run mage.cast --exact --trials 5", 2, "leave one out"},
		{"run mage.cast --format xml", 2, "xml"},
		{"run mage.cast --ask 'outcome == boch'", 2, `did you mean "botch"?`},
		{"run mage.ritual --after 99", 2, "is not a result"},
		{"run divineblood.focus --after 'total 7'", 2, `or both totals, as in "total 5 vs 3"`},
		{"run divineblood.activate --after 'total 99'", 2, `or the total, as in "total 5"`},
		{"run dice roll=999999d999999", 2, "from 0 to 10000"},
		{"run dice 'roll=1d1!'", 2, "explode"},
		{"risk aimless.star", 0, "Left"},
		{"run 3d6", 2, "dice 'roll=3d6'"},
		{"verify dice roll=300d300kh150 --trials 20", exitUnsure, "Not verified"},
		{"run mage.cast --out fails.yaml/out", 2, "cannot write"},
		{"__complete run mage.ri", 0, "mage.ritual"},
		{"__complete run mage.ritual are", 0, "arete="},
		{"__complete run mage.ritual casting=v", 0, "vulgar"},
	} {
		code, stdout, stderr := tryIn(simtest.Brief(t.Context()), c.command)
		if code != c.code || !strings.Contains(oneLine(stdout+stderr), c.says) || code == exitError && stdout != "" {
			t.Errorf("portent %s: want exit %d and %q, got exit %d\n%s%s", c.command, c.code, c.says, code, stdout, stderr)
		}
	}
}

func TestEveryCommandWritesTheSameJSONOnAnyCores(t *testing.T) {
	const ritual = " mage.ritual casting=vulgar arete=3,4"
	for _, command := range []string{
		"run" + ritual + " --trials 200000", "run" + ritual + " --direct --trials 20000", "run" + ritual + " --precision 0.5%",
		"risk mage.ritual", "advise" + ritual, "tune" + ritual + " --vary successes=2..4 --target 50% --simulate --trials 9999",
		"audit" + ritual, "check storm --simulate", "verify" + ritual + " --trials 9999",
	} {
		one, many := succeed(t, command+" --format json --workers 1"), succeed(t, command+" --format json --workers 5")
		if one != many || !json.Valid([]byte(one)) {
			t.Errorf("portent %s gave\n%.300s\nand\n%.300s", command, one, many)
		}
	}
}

func TestAPointIgnoresItsNeighbours(t *testing.T) {
	_, alone, _ := strings.Cut(succeed(t, "run mage.ritual arete=4 --trials 5000 --format json"), `"points":[`)
	if among := succeed(t, "run Mage.Ritual Arete=6..2 --trials 5_000 --format json"); !strings.Contains(among, strings.TrimSuffix(alone, "]}]}\n")) {
		t.Error("Arete 4 has other counts in a sweep")
	}
}

type broken struct{ err error }

func (b broken) Write([]byte) (int, error) { return 0, b.err }

func TestAClosedPipeIsNoErrorButAFullDiskIs(t *testing.T) {
	for _, command := range []string{"run mage.cast --exact", "run mage.cast --exact --format json", "list", "schema", "version"} {
		for err, want := range map[error]int{syscall.EPIPE: exitOK, syscall.ENOSPC: exitError} {
			var stderr strings.Builder
			if code := Run(t.Context(), words(command), broken{err}, &stderr); code != want || (stderr.Len() == 0) != (want == exitOK) {
				t.Errorf("portent %s, on %v: exit %d, %q", command, err, code, &stderr)
			}
		}
	}
}

// An interrupter is a Ctrl-C at the first output.
type interrupter func()

func (stop interrupter) Write(b []byte) (int, error) {
	stop()
	return len(b), nil
}

func TestAnInterruptLeavesEarlierOutputWhole(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "long.yaml", "mechanic: mage.ritual\nengine: direct\ntrials: 1e12")
	succeed(t, "run mage.cast --exact --out out")
	before := filesIn(t, "out")
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	if code := Run(ctx, words("run mage.cast long.yaml --out out --format csv --rounded"), interrupter(stop), io.Discard); code != exitInterrupted {
		t.Errorf("exit %d", code)
	}
	after := filesIn(t, "out")
	for name, file := range after {
		if !bytes.Equal(file, before[name]) || len(after) != len(before) {
			t.Errorf("%s changed", name)
		}
	}
}

func TestTwinsKeepTheirOwnOutputInsideTheFolder(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "my spells/a/same.yaml", "title: ../../Same\nmechanic: dice\nparams: {roll: 1d4}")
	write(t, "my spells/b/Same.yml", "title: ../../Same\nmechanic: dice\nparams: {roll: 1d6}")
	files := filesOf(t, "run", "my spells", "--exact")
	if a, b := files["same/report.md"], files["same-2/report.md"]; !bytes.Contains(a, []byte("1d4")) || !bytes.Contains(b, []byte("1d6")) {
		t.Errorf("the reports are\n%s\nand\n%s", a, b)
	}
	for _, file := range []string{"../escape.svg", "/escape.svg", `..\escape.svg`} {
		write(t, "escape.yaml", "mechanic: mage.cast\ncharts: [{kind: distribution, file: '"+file+"'}]")
		if code, _, stderr := try(t, "run escape.yaml --out out"); code != exitError || !strings.Contains(stderr, "escape.yaml:2:") {
			t.Errorf("%s: exit %d, %s", file, code, stderr)
		}
	}
}

// The files' expect lines hold figures that were worked out apart from Portent.
func TestStoredFilesStillOpen(t *testing.T) {
	files, err := filepath.Glob("testdata/format*/*.yaml")
	if len(files) == 0 {
		t.Fatal("there are no stored files", err)
	}
	for _, file := range files {
		succeed(t, "check --exact "+file)
	}
}
