package scenarios

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v4"
	"go.yaml.in/yaml/v4/plugin/loaderlimits"
	"go.yaml.in/yaml/v4/plugin/tabindent"

	"portent/rules"
	"portent/rules/core/limits"
)

// oddSpaces are those that text pasted from a web page or a PDF has in place of a space.
var oddSpaces = strings.NewReplacer("\u00a0", " ", "\u2007", " ", "\u202f", " ")

var lineEndings = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// loadYAML gives the one document in a file, and a walker to read it with.
func loadYAML(file Place, text string, folder *Folder) (*yaml.Node, *walker, error) {
	lines := strings.Split(oddSpaces.Replace(lineEndings.Replace(text)), "\n")
	hyphenate(lines)
	root, err := loadDocument(file, strings.Join(lines, "\n"))
	return root, &walker{file: file, lines: lines, folder: folder}, err
}

func loadDocument(file Place, text string) (*yaml.Node, error) {
	loader, err := yaml.NewLoader(strings.NewReader(text),
		yaml.WithPlugin(loaderlimits.New(loaderlimits.DepthValue(limits.ScenarioDepth))), yaml.WithPlugin(tabindent.New()))
	if err != nil {
		return nil, err
	}
	var root *yaml.Node
	for {
		var document yaml.Node
		switch err := loader.Load(&document); {
		case errors.Is(err, io.EOF) && root == nil:
			return nil, rules.StartFile.For(file.At(1, 1).Errorf("the file is empty"))
		case errors.Is(err, io.EOF):
			return root, nil
		case err != nil:
			return nil, syntaxError(file, text, err)
		case len(document.Content) == 0 || isEmpty(document.Content[0]):
		case root != nil:
			return nil, file.At(document.Line, document.Column).Errorf(
				"a second document begins here, but a file holds one scenario; take out the ---, or give each its own file")
		default:
			root = document.Content[0]
		}
	}
}

// A mistake is a common way to break YAML: the words of the library's message, or the look of the line, and the advice.
type mistake struct {
	message, line string // regular expressions
	advice        string
}

var mistakes = []mistake{
	{`depth|nest`, ``, fmt.Sprintf("lists and keys nest deeper than the limit of %d", limits.ScenarioDepth)},
	{`tab|indentation style`, ``, "this line is indented with a mix of tabs and spaces, or unlike the lines before; indent every line with spaces"},
	{`control character`, ``, "there is a control character here; delete it"},
	{`escape|hexadecimal`, ``, `inside "double" quotation marks a backslash is special; use 'single' ones, or / in a path`},
	{`end of stream|document indicator`, ``, "a quotation mark is never closed"},
	{``, "^```", "this line is a Markdown code fence; delete it, and the one at the end"},
	{``, `^\s*[-–—−][^\s-]`, "an item of a list begins with a hyphen and then a space"},
	{`preceding whitespace`, ``, "a # that starts a comment needs a space before it"},
	{``, `(:|^\s*-)\s+[>|@*&%!\x60]`, "a value that begins with a sign such as >, @, * or ! must be in quotation marks"},
	{`mapping values`, `:\s.*:(\s|$)`, "a value with a colon in it must be in quotation marks"},
	{``, `(:|^\s*-)\s+(\{[^}]*\}|\[[^]]*\]|"[^"]*"|'[^']*')\s*[^\s#,\]}]`, "a value that begins with a bracket or a quotation mark and goes on after it must all be in 'single' quotation marks"},
	{`',' or ']'`, ``, "a list in [ ] needs commas between its items and a closing ]; put an item with brackets or a colon in quotation marks"},
	{`',' or '}'`, ``, "settings in { } need commas between them and a closing }; put a value with brackets or a colon in quotation marks"},
	{`expected ':'`, ``, `this line must be "name: value", with a space after the colon`},
	{`mapping values`, ``, `this line, or the one before, is indented wrongly or lacks the space in "name: value"`},
	{`expected key|'-' indicator|sequence entries|document start`, ``, "this line does not line up with those before it; indent lines of one group alike"},
	{`cannot start any token`, ``, "a value that begins with this sign must be in quotation marks"},
}

// syntaxError words the YAML library's error for someone who has not met YAML.
func syntaxError(file Place, text string, err error) error {
	fault, ok := errors.AsType[*yaml.LoadError](err)
	if !ok {
		return file.At(1, 1).Wrap(err)
	}
	mark := fault.Mark
	unclosed := regexp.MustCompile(`expected (':'|',')|end of stream|document indicator`)
	if fault.ContextMark.Line > 0 && (mark.Line == 0 || unclosed.MatchString(fault.Message)) {
		mark = fault.ContextMark
	}
	place := file.At(max(1, mark.Line), max(1, mark.Column))
	if mark.Line == 0 {
		place = placeAfter(file, text[:min(len(text), max(0, mark.Index))])
	}
	line := ""
	if lines := strings.Split(text, "\n"); place.Line <= len(lines) {
		line = lines[place.Line-1]
	}
	for _, s := range mistakes {
		if regexp.MustCompile(s.message).MatchString(fault.Message) && regexp.MustCompile(s.line).MatchString(line) {
			return place.Errorf("%s", s.advice)
		}
	}
	return place.Errorf(`this is not valid YAML (%s); write lines of "name: value", and put text with signs in quotation marks`, fault.Message)
}
