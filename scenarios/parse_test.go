package scenarios_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"portent/scenarios"
)

var here = scenarios.In(os.DirFS("."))

func resolve(text string, folder *scenarios.Folder) (*scenarios.Scenario, error) {
	d, err := scenarios.Parse("test.yaml", text, folder)
	if err != nil {
		return nil, err
	}
	return d.Resolve(context.Background())
}

func readText(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func glob(t testing.TB, pattern string) []string {
	t.Helper()
	files, err := filepath.Glob(pattern)
	if len(files) == 0 {
		t.Fatal("no files match", pattern, err)
	}
	return files
}

// In bad.txt, a line of ===== parts the files. A faulty line ends with ###, the column, and words of the message.
func TestBadFilesAreBlamedWhereTheyAreWrong(t *testing.T) {
	for file := range strings.SplitSeq(readText(t, "testdata/bad.txt"), "=====\n") {
		lines, wants := strings.Split(file, "\n"), [][2]string{}
		for i, line := range lines {
			if text, mark, ok := strings.Cut(line, "### "); ok {
				column, words, _ := strings.Cut(mark, ": ")
				lines[i], wants = text, append(wants, [2]string{fmt.Sprintf("test.yaml:%d:%s: ", i+1, column), words})
			}
		}
		_, err := resolve(strings.Join(lines, "\n"), here)
		got := strings.Split(fmt.Sprint(err), "\n")
		if !slices.EqualFunc(slices.Sorted(slices.Values(got)), wants, func(message string, want [2]string) bool {
			return strings.HasPrefix(message, want[0]) && strings.Contains(message, want[1])
		}) {
			t.Errorf("\n%sgave %v", file, err)
		}
	}
}

func TestAliasBombsAreRefused(t *testing.T) {
	many := func(item string) string {
		items := make([]string, 1000)
		for i := range items {
			items[i] = fmt.Sprintf(item, i)
		}
		return strings.Join(items, ", ")
	}
	wide := "mechanic: dice\nask: &a [" + many("a%d") + "]\nparams: &p {" + many("p%d: *a") + "}\nvariants: {" + many("v%d: *p") + "}"
	for text, want := range map[string]string{wide: "counting each use of an alias", "mechanic: dice\nparams: &p {roll: [*p]}": "must be one value"} {
		if _, err := resolve(text, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.50s gave %.300v", text, err)
		}
	}
}

func FuzzScenario(f *testing.F) {
	for _, file := range slices.Concat(glob(f, "library/*/*.yaml"), glob(f, "../cmd/internal/cli/testdata/format*/*.yaml")) {
		f.Add(readText(f, file))
	}
	f.Fuzz(func(t *testing.T, text string) {
		d, err := scenarios.Parse("test.yaml", text, nil)
		var s *scenarios.Scenario
		if err == nil {
			s, err = d.Resolve(t.Context())
		}
		if err != nil && !strings.HasPrefix(err.Error(), "test.yaml:") {
			t.Errorf("the error has no place: %v", err)
		}
		if err == nil && s.Size() <= 200 {
			rewritten(t, d)
		}
	})
}
