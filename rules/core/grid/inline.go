package grid

import (
	"cmp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"

	"portent/rules/core/generic"
)

var (
	// wikiLink finds [[page]] and [[page|text]], as Obsidian writes links.
	wikiLink = generic.Pattern(`\[\[(?:([^\[\]|]*)\|)?([^\[\]|]*)\]\]`)
	// styled finds the Homebrewery's {{style text}}.
	styled = generic.Pattern(`\{\{[^\s{}]+ ([^{}]*)\}\}`)
)

// cell gives what a reader sees of a block, on one line.
func (d *document) cell(block ast.Node) Cell {
	lines := d.inlineLines(block)
	cell := lines[0]
	for _, line := range lines[1:] {
		cell.Text, cell.Links = cell.Text+" "+line.Text, append(cell.Links, line.Links...)
	}
	cell.Text = oneLine(cell.Text)
	return cell
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// inlineLines gives what a reader sees of each line of a block, without emphasis, links' addresses or tags.
func (d *document) inlineLines(block ast.Node) []Cell {
	var lines []Cell
	var b strings.Builder
	var links []Link
	var read func(parent ast.Node)
	read = func(parent ast.Node) {
		for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
			switch n := n.(type) {
			case *ast.Text:
				if n.IsRaw() {
					b.Write(n.Value(d.text))
				} else {
					b.WriteString(WithoutEntities(string(util.UnescapePunctuations(n.Value(d.text)))))
				}
				if n.SoftLineBreak() || n.HardLineBreak() {
					lines, links = append(lines, newCell(b.String(), links)), nil
					b.Reset()
				}
			case *ast.AutoLink:
				b.Write(n.Label(d.text))
			case *ast.RawHTML:
				b.WriteString(WithoutTags(string(n.Segments.Value(d.text))))
			case *ast.Link:
				start := b.Len()
				read(n)
				links = append(links, Link{b.String()[min(start, b.Len()):], string(n.Destination)})
			default:
				read(n)
			}
		}
	}
	read(block)
	return append(lines, newCell(b.String(), links))
}

// newCell reads the marks that Obsidian and the Homebrewery add to Markdown.
func newCell(text string, links []Link) Cell {
	if strings.Contains(text, "[[") {
		for _, match := range wikiLink().FindAllStringSubmatch(text, -1) {
			links = append(links, Link{match[2], cmp.Or(match[1], match[2])})
		}
		text = wikiLink().ReplaceAllString(text, "$2")
	}
	if strings.Contains(text, "{{") {
		text = styled().ReplaceAllString(text, "$1")
	}
	return Cell{Text: strings.TrimSpace(text), Links: links}
}

// WithoutEntities writes out such as &amp; and &#8211;. One with no semicolon, as in "cut&copy", is the writer's own text.
func WithoutEntities(text string) string {
	if !strings.Contains(text, "&") {
		return text
	}
	return string(util.ResolveEntityNames(util.ResolveNumericReferences([]byte(text))))
}

var (
	breakingTag = generic.Pattern(`(?i)</?(br|p|div|li|ul|ol|h\d|hr|table|tbody|tr|td|th|section|blockquote)(\s[^>]*)?/?>`)
	inlineTag   = generic.Pattern(`(?i)</?(a|b|i|u|s|em|strong|span|sub|sup|small|code|mark|font|img|center)(\s[^>]*)?/?>|<!--.*?-->`)
)

// WithoutTags takes HTML's common tags out of text. Anything else in angle brackets, such as <name>, is the writer's own.
func WithoutTags(text string) string {
	return inlineTag().ReplaceAllString(breakingTag().ReplaceAllString(text, " "), "")
}
