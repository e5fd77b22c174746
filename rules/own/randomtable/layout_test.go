package randomtable_test

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"portent/rules/core/generic"
	"portent/rules/core/limits"
	"portent/rules/core/tablerow"
	"portent/sim"
)

func TestEachLayout(t *testing.T) { runCases(t, "testdata/layouts.txt") }

// An entry is a row of a table on one die.
type entry struct {
	results tablerow.Range
	text    string
}

func (e entry) ways() int { return e.results.High - e.results.Low + 1 }

func joinRows(rows [][]string, before, between, after string) string {
	return strings.Join(generic.Map(rows, func(r []string) string { return before + strings.Join(r, between) + after }), "\n")
}

// writers put rows of cells into each kind of file.
var writers = map[string]func(rows [][]string) string{
	"commas":     func(rows [][]string) string { return joinRows(rows, "", ",", "") },
	"semicolons": func(rows [][]string) string { return "Omens;\r\n;\r\n" + joinRows(rows, "", ";", "\r") },
	"tabs":       func(rows [][]string) string { return joinRows(rows, "", "\t", "") },
	"HTML": func(rows [][]string) string {
		return "# Omens\n<table>\n" + joinRows(rows, "<tr><td>", "</td><td>", "</td></tr>\n") + "</table>"
	},
	"Markdown": func(rows [][]string) string {
		return "---\ndamage: 3d4\n---\n\n" + joinRows(rows[:1], "| ", " | ", " |\n") + strings.Repeat("|-", len(rows[0])) + "|\n" + joinRows(rows[1:], "| ", " | ", " |")
	},
	"the Homebrewery": func(rows [][]string) string {
		return "{{wide\n##### Omens\n" + joinRows(rows[:1], "|", "|", "|\n") + "|:-20%-:|\n" + joinRows(rows[1:], "|", "|", "|") + "\n}}"
	},
}

// layouts set a table's entries out in rows of cells, under some headings.
func layouts(entries []entry, header []string) map[string][][]string {
	down := generic.Map(entries, func(e entry) []string { return []string{e.results.String(), e.text} })
	results, texts := generic.Map(down, func(r []string) string { return r[0] }), generic.Map(down, func(r []string) string { return r[1] })
	half := (len(down) + 1) / 2
	at := func(i int) []string { return append(down, []string{"", ""})[min(i, len(down))] }
	var blocks, pairs [][]string
	for i := range half {
		blocks, pairs = append(blocks, slices.Concat(at(i), at(i+half))), append(pairs, slices.Concat(at(2*i), at(2*i+1)))
	}
	under := func(header []string, rows [][]string) [][]string { return append([][]string{header}, rows...) }
	return map[string][][]string{
		"down":                down,
		"down, with headings": under(header, down),
		"results last":        under([]string{header[1], header[0]}, generic.Map(down, func(r []string) []string { return []string{r[1], r[0]} })),
		"across":              {results, texts},
		"across, with labels": {append(header[:1:1], results...), append(header[1:2:2], texts...)},
		"across, in bands":    {results[:half], texts[:half], results[half:], texts[half:]},
		"blocks":              blocks,
		"blocks, all headed":  under(slices.Concat(header, header), blocks),
		"blocks, one headed":  under(append(header[:2:2], "", ""), blocks),
		"blocks, along rows":  under(append(header[:2:2], "", ""), pairs),
		"weights first":       under([]string{"Weight", "Omen"}, generic.Map(entries, func(e entry) []string { return []string{fmt.Sprint(e.ways()), e.text} })),
		"weights last":        under([]string{"Omen", "Weight"}, generic.Map(entries, func(e entry) []string { return []string{e.text, fmt.Sprint(e.ways())} })),
		"bounds": under([]string{"Min", "Max", "Omen"}, generic.Map(entries, func(e entry) []string {
			return []string{fmt.Sprint(e.results.Low), fmt.Sprint(e.results.High), e.text}
		})),
	}
}

func TestATableHasTheSameOddsInEveryLayout(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		var entries []entry
		var want []string
		sides := 0
		for i, ways := range rapid.SliceOfN(rapid.SampledFrom([]int{1, 1, 1, 2, 3, 10, 25}), 4, 9).Draw(rt, "ways") {
			text := rapid.SampledFrom([]string{"Crows", "2 wolves", "cut&copy", "Lose 1d6 coins", "Écho"}).Draw(rt, "text") + " " + string(rune('a'+i))
			entries, sides = append(entries, entry{tablerow.Range{Low: sides + 1, High: sides + ways}, text}), sides+ways
			want = append(want, fmt.Sprintf("%s %d", text, ways))
		}
		header := []string{rapid.SampledFrom([]string{"Roll", fmt.Sprint("d", sides)}).Draw(rt, "heading"), "Omen"}
		texts := map[string]string{}
		kind := rapid.SampledFrom(slices.Sorted(maps.Keys(writers))).Draw(rt, "kind")
		for layout, rows := range layouts(entries, header) {
			texts[layout] = writers[kind](rows)
		}
		for _, marks := range [][2]string{{"", ". "}, {"", " "}, {"", ": "}, {"- **", "** "}, {"(", ") "}} {
			texts["a list with "+marks[0]+marks[1]] = "## Omens\n" + joinRows(layouts(entries, header)["down"], marks[0], marks[1], "")
		}
		for name, text := range texts {
			process, err := build(text)
			if err != nil {
				rt.Fatalf("%s: %v\n%s", name, err, text)
			}
			if got := describe(t, process, float64(sides)); got != fmt.Sprintf("%s of %d", strings.Join(want, ", "), sides) {
				rt.Fatalf("%s gave %s\n%s", name, got, text)
			}
		}
	})
}

func TestEachHeadingThatIsOfferedCanBeGiven(t *testing.T) {
	long := strings.Repeat("Very ", 20)
	titles := []string{`The "old" road, by night`, "Loot", "Loot", "Loot +1", long + "long", long + "tall", `Cost in $ \ day...`, "!!"}
	text := ""
	for i, title := range titles {
		text += fmt.Sprintf("## %s\n| d2 | Find |\n|-|-|\n| 1 | a%d |\n| 2 | b |\n\n", title, i)
	}
	_, err := build(text)
	offered := regexp.MustCompile(`"([^"]*)"`).FindAllStringSubmatch(fmt.Sprint(err), -1)
	if len(offered) != len(titles) {
		t.Fatalf("got %v", err)
	}
	for i, name := range offered {
		for _, heading := range []string{name[1], name[0]} {
			if process, err := build(text, "heading="+heading); err != nil || !strings.HasPrefix(describe(t, process, 2), fmt.Sprint("a", i)) {
				t.Errorf("%s does not give table %d: %v", heading, i, err)
			}
		}
	}
}

func BenchmarkLongestTable(b *testing.B) {
	rows := [][]string{{"d10000", "Omen"}}
	for i := range limits.TableRows {
		rows = append(rows, []string{fmt.Sprint(i + 1), fmt.Sprint("Omen number ", i)})
	}
	texts := map[string]string{"a list": joinRows(rows[1:], "", ". ", "")}
	for kind, write := range writers {
		texts[kind] = write(rows)
	}
	for kind, text := range texts {
		b.Run(kind, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				process, err := build(text + strings.Repeat("\n", i%2)) // the last file read is kept
				if err != nil {
					b.Fatal(err)
				}
				if _, err := new(sim.Runner).Run(b.Context(), sim.Job{Process: process, Engine: sim.Exact}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
