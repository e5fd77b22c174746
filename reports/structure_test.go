package reports

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"portent/rules/core/ask"
	"portent/sim"
)

// sources visits the code of this folder and those below it, without its tests.
func sources(t *testing.T, visit func(name, code string)) {
	t.Helper()
	folder := os.DirFS(".")
	err := fs.WalkDir(folder, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		code, err := fs.ReadFile(folder, name)
		visit(name, string(code))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestWordsAreNotPickedApart(t *testing.T) {
	picks := regexp.MustCompile(`regexp\.|strings\.(Cut|Has|Contains|Index|LastIndex|Split|Fields|Count|Trim)`)
	allowed := map[string]string{
		"digits.go":         "the digits of a number",
		"measure.go":        "an author's label",
		"setting.go":        "the full stop of a mechanic's reading",
		"answers/audit.go":  "an author's label",
		"answers/card.go":   "whether an author's choice is a question",
		"answers/rule.go":   "whether an author's choice is a question",
		"answers/verify.go": "a file's name",
	}
	sources(t, func(name, code string) {
		if !slices.Contains([]string{".", "answers", "appendix", "prose"}, path.Dir(name)) || allowed[name] != "" {
			return
		}
		if call := picks.FindString(code); call != "" {
			t.Errorf("%s calls %s; give the sentence or the cell that fact as data", name, call)
		}
	})
}

func TestJSONTypesStandApartFromProse(t *testing.T) {
	sources(t, func(name, code string) {
		if strings.Contains(code, `json:"`) && !strings.HasPrefix(name, "answers/json") {
			t.Errorf("%s has a JSON type", name)
		}
	})
}

func TestOneTypeIsCalledTable(t *testing.T) {
	sources(t, func(name, code string) {
		if strings.Contains(code, "\ntype Table ") && name != "table/table.go" {
			t.Errorf("%s has another", name)
		}
	})
}

func TestTheKeyComesFromStatusesAndNotFromText(t *testing.T) {
	shown := NewTable("", nil, "Chance")
	shown.AddRow(nil, TextCells("—", "who?", "≈3")...)
	if key := Legend(shown); key != "" {
		t.Errorf("words alone have the key %q", key)
	}
	shown.AddRow(nil, Cell{Text: "† never seen", Status: sim.NeverSeen})
	if key := Legend(shown); key != "Key: “never seen” may yet be possible." {
		t.Errorf("a marked figure has the key %q", key)
	}
}

func TestASheetsChancesAreOnlyNumbers(t *testing.T) {
	shown := NewTable("", []string{"Total"}, "Chance")
	for _, chance := range []float64{1.0 / 4096, 0.5} {
		shown.AddRow([]string{"3"}, Options{RareAsOdds: true}.Cell(exactly(ask.Chance, chance)))
	}
	if printed, bare := shown.Printed().Rows, shown.InNumbers().Rows; printed[0][1] != "1 in 4,096" || bare[0][1] != "0.000244140625" || bare[1][1] != "0.5" {
		t.Errorf("%v is saved as %v", printed, bare)
	}
}
