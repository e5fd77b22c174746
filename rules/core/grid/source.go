package grid

import (
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
)

// A source is Markdown as people write it, put into the strict form that the parser reads.
type source struct {
	origin rules.Place
	text   []byte
	lines  []sourceLine
	cells  int // how many its tables have
}

type sourceLine struct {
	start  int // its offset in text
	number int // in what was written, from 1
	shift  int // how many bytes further right it was written
}

func (s *source) add(line string, number, shift int) {
	s.lines = append(s.lines, sourceLine{len(s.text), number, shift})
	s.text = append(append(s.text, line...), '\n')
}

func (s *source) lineAt(offset int) sourceLine {
	after, _ := slices.BinarySearchFunc(s.lines, offset+1, func(l sourceLine, start int) int { return l.start - start })
	return s.lines[after-1]
}

// place gives where an offset of the text was written.
func (s *source) place(offset int) rules.Place {
	line := s.lineAt(offset)
	return s.origin.At(s.origin.Line+line.number, offset-line.start+line.shift+1)
}

var (
	// layoutLine is one that only lays out a page, in the Homebrewery's way or HTML's.
	layoutLine = generic.Pattern(`(?i)^[>\s]*(\{\{[^\s{}]*|\}\}|\{[^{}]*\}|:+|\\(page|column)\w*(\s*\{.*\})?|` +
		`(</?(div|center|details|section|figure|br|html|body)\b[^>]*>\s*)+)\s*$`)
	tightHeading = generic.Pattern(`^(#{2,6})([^#\s])`)
	ruleLine     = generic.Pattern(`^[|:+\s]*(?:[-–—=]+(?:\s*\d+%\s*-+)?[|:+\s]*)+$`)
	// wikiBar finds the bar of Obsidian's [[page|text]], which parts no cells.
	wikiBar    = generic.Pattern(`(\[\[[^\[\]|]*[^\[\]|\\])\|([^\[\]|]*\]\])`)
	opensTable = generic.Pattern("(?i)^[^`|]*?(<table[\\s>])")
)

// newSource also checks the limits. It leaves out prose on lines past the limit, such as a picture's data.
func newSource(origin rules.Place, text string) (*source, error) {
	s := &source{origin: origin}
	lines := strings.Split(content(text), "\n")
	for i, line := range lines {
		switch first := strings.TrimLeft(line, "> \t"); {
		case first != "" && strings.ContainsAny(first[:1], `{}:\<`) && layoutLine().MatchString(line):
			lines[i] = ""
		case strings.HasPrefix(line, "##"):
			lines[i] = tightHeading().ReplaceAllString(line, "$1 $2")
		case strings.Contains(line, "[["):
			lines[i] = wikiBar().ReplaceAllString(line, `$1\|$2`)
		}
	}
	for i := 0; i < len(lines); {
		end := i + 1
		switch line := lines[i]; {
		case strings.Contains(line, "<") && opensTable().MatchString(line):
			end = s.addHTMLTable(lines, i)
		case bars(line) > 0:
			end = endOfRows(lines, i)
			if err := s.addRows(lines[i:end], i+1); err != nil {
				return nil, err
			}
		case len(line) > limits.RowBytes:
			s.add("", i+1, 0)
		default:
			s.add(line, i+1, 0)
		}
		i = end
	}
	return s, nil
}

// addHTMLTable adds the table that opens on a line as one block, which an empty line would end. It gives the line after.
func (s *source) addHTMLTable(lines []string, first int) int {
	start := opensTable().FindStringSubmatchIndex(lines[first])[2]
	if start <= limits.RowBytes {
		s.add(lines[first][:start], first+1, 0)
	}
	s.add("", first+1, 0)
	i := first
	for open := 0; i < len(lines) && (i == first || open > 0); i++ {
		line := strings.TrimLeft(lines[i][start:], "> \t")
		if line != "" {
			s.add(line, i+1, len(lines[i])-len(line))
		}
		line, start = strings.ToLower(line), 0
		open += strings.Count(line, "<table") - strings.Count(line, "</table")
	}
	s.add("", i, 0)
	return i
}

func bars(line string) int { return strings.Count(line, "|") - strings.Count(line, `\|`) }

// unindented gives a line without its indent and the marks of a quotation. A row such as ">5 | a" keeps its sign.
func unindented(line string) string {
	bare := strings.TrimLeft(line, "> \t")
	if marks := line[:len(line)-len(bare)]; strings.HasSuffix(marks, ">") && bare != "" && bare[0] != '|' {
		return ">" + bare
	}
	return bare
}

func isRule(line string) bool {
	line = unindented(line)
	return line != "" && strings.ContainsAny(line[:1], "|:+-=") && !strings.ContainsAny(line, "aeiou") &&
		strings.ContainsAny(line, "|+") && ruleLine().MatchString(line)
}

// endOfRows gives the line after the rows that begin at first. Empty lines among them are a slip, unless a header follows.
func endOfRows(lines []string, first int) int {
	end, isTable := first+1, strings.HasPrefix(unindented(lines[first]), "|")
	for next := end; next < len(lines); next++ {
		line := unindented(lines[next])
		switch {
		case line == "":
			continue
		case next > end && (next+1 < len(lines) && isRule(lines[next+1]) || !looksLikeRow().MatchString(line)):
			return end
		case isRule(line):
			isTable = true
		case bars(line) == 0 && (!isTable || opensBlock().MatchString(line)):
			return end
		}
		end = next + 1
	}
	return end
}

// addRows adds lines with bars. If they are a table, it puts them under an empty header and a rule as wide as any of
// them: the parser takes only one row for a header, refuses a rule that is short, and drops the cells past its end.
func (s *source) addRows(lines []string, number int) error {
	columns := 0
	for i, line := range lines {
		place := s.origin.At(s.origin.Line+number+i, 1)
		columns = max(columns, bars(line))
		switch {
		case columns > limits.TableColumns+1:
			return tooWide(place)
		case s.cells+columns*i > limits.TableCells:
			return tooManyCells(place)
		case len(line) > limits.RowBytes:
			return place.Errorf("this row is longer than the limit of %d bytes", limits.RowBytes)
		}
	}
	s.cells += columns * len(lines)
	isTable := slices.ContainsFunc(lines, isRule) || strings.HasPrefix(unindented(lines[0]), "|")
	if !isTable {
		for i, line := range lines {
			s.add(line, number+i, 0)
		}
		return nil
	}
	for _, line := range []string{"", "| |", strings.Repeat("|-", columns+1) + "|"} {
		s.add(line, number, 0)
	}
	for i, line := range lines {
		row := unindented(line)
		if row == "" || isRule(row) {
			continue
		}
		if row[0] != '|' { // else it could be taken for a list's item or a heading
			row = "|" + row
		}
		s.add(row, number+i, len(line)-len(row))
	}
	s.add("", number+len(lines)-1, 0)
	return nil
}

func tooManyCells(place rules.Place) error {
	return place.Errorf("the tables have more than the limit of %d cells", limits.TableCells)
}

var (
	looksLikeRow = generic.Pattern(`^\||^\d[^|]{0,12}\|`)
	opensBlock   = generic.Pattern("^([#^<]|```|~~~|[-*+] |1[.)] |---|___|\\*\\*\\*)")
)
