package scenarios

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
)

var (
	// bullet finds what a word processor or Markdown puts before a list's item. A dash with no space may be a minus sign.
	bullet   = generic.Pattern(`^([ \t]*)(?:[-–—―−‐‑‒*+][ \t]|[•◦▪▫●○■‣⁃·∙\x{f0b7}][ \t]?)`)
	keyAlone = generic.Pattern(`:\s*(#.*)?$`)
	// opensBlock finds the | or > after which the lines that are indented further are one text.
	opensBlock = generic.Pattern(`[:?-]\s+[|>][-+\d]{0,2}\s*(#.*)?$`)
)

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

// hyphenate begins each item of a list with the hyphen and space that YAML knows. An item comes right after its key, or
// lines up with an earlier one. Elsewhere such a sign is part of a value, or of a variant's name.
func hyphenate(lines []string) {
	var lists []int              // the indents of those that are open
	block, afterKey := -1, false // block is the indent of the line that opened a block of text, inside one
	for i, line := range lines {
		indent, text := indentOf(line), strings.TrimSpace(line)
		if text == "" || text[0] == '#' || block >= 0 && indent > block {
			continue
		}
		item := bullet().MatchString(line) && (afterKey || slices.Contains(lists, indent))
		lists = slices.DeleteFunc(lists, func(open int) bool { return open >= indent })
		if item {
			lines[i], lists = bullet().ReplaceAllString(line, "$1- "), append(lists, indent)
		}
		block, afterKey = -1, keyAlone().MatchString(text) && !strings.HasPrefix(strings.ToLower(line), "variants")
		if opensBlock().MatchString(lines[i]) {
			block = indent
		}
	}
}

// hiddenList refuses text that YAML takes for one value, though it was likely meant as a list's items.
func (w *walker) hiddenList(n *yaml.Node) error {
	if _, number := spelling.ParseNumber(n.Value); number || n.Style != 0 || n.Value == "" || n.Line > len(w.lines) {
		return nil
	}
	const advice = "; begin each item of a list on its own line with a hyphen and a space, or put the value in quotation marks if this is a minus sign"
	value, line := spelling.Plain(n.Value), w.lines[n.Line-1]
	if strings.HasPrefix(value, "- ") || strings.HasPrefix(value, "-") && n.Column == indentOf(line)+1 {
		return w.place(n).Errorf("%s begins with a dash"+advice, english.Quote(n.Value))
	}
	if !strings.Contains(n.Value, " ") || n.Line == len(w.lines) || !strings.HasPrefix(spelling.Plain(w.lines[n.Line]), "-") {
		return nil
	}
	if next := w.lines[n.Line]; !strings.Contains(line, n.Value) {
		return w.place(n).At(n.Line+1, indentOf(next)+1).Errorf("this line begins with a dash, but goes on from the one before" + advice)
	}
	return nil
}
