// Package help makes the manual into web pages, for the server and the site. The engine does not import it.
package help

import (
	"bytes"
	_ "embed"
	"html/template"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
	"testing/fstest"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"portent/cmd/internal/web"
	"portent/docs"
	"portent/rules/core/generic"
)

// Folder is where the page seeks its help.
const Folder = "help"

//go:embed page.html
var layout string

// parts sort the manual's pages for the contents. A page goes under the first part that has a pattern for it.
var parts = []struct{ title, patterns string }{
	{"Using this page", "web.md site.md numbers.md"},
	{"Your own rules", "notation.md tables.md from-anydice.md scripts.md house-rules.md scenarios.md sequences.md"},
	{"The games", "games/*.md"},
	{"With the command line", "commands.md gm.md designer.md print.md appendix.md"},
	{"About Portent", "*.md"},
}

type page struct {
	Title, Path string
	Body        template.HTML
	Up          string // from its folder to Folder
	Contents    []part
	Policy      string
}

type part struct {
	Title string
	Pages []page
}

// Files gives the help by its paths from the page's folder: a page for each of the manual's, and contents.html.
var Files = sync.OnceValue(func() fstest.MapFS {
	files := fstest.MapFS{}
	add := func(name string, data []byte) { files[path.Join(Folder, name)] = &fstest.MapFile{Data: data} }
	generic.MustDo(fs.WalkDir(docs.Files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && path.Ext(name) != ".md" {
			add(name, generic.Must(docs.Files.ReadFile(name)))
		}
		return err
	}))
	frame, all := template.Must(template.New("").Parse(layout)), contents()
	pages := generic.FlatMap(all, func(one part) []page { return one.Pages })
	for _, p := range append(pages, page{Title: "Help", Path: "contents.html"}) {
		p.Up, p.Contents, p.Policy = strings.Repeat("../", strings.Count(p.Path, "/")), all, web.Policy
		var data bytes.Buffer
		generic.MustDo(frame.Execute(&data, p))
		add(p.Path, data.Bytes())
	}
	return files
})

func contents() (all []part) {
	var listed []string
	for _, p := range parts {
		one := part{Title: p.title}
		for pattern := range strings.FieldsSeq(p.patterns) {
			for _, name := range generic.Must(fs.Glob(docs.Files, pattern)) {
				if !slices.Contains(listed, name) {
					listed, one.Pages = append(listed, name), append(one.Pages, render(name))
				}
			}
		}
		all = append(all, one)
	}
	return all
}

func render(name string) page {
	markdown := goldmark.New(goldmark.WithExtensions(extension.Table), goldmark.WithParserOptions(parser.WithAutoHeadingID()))
	source := generic.Must(docs.Files.ReadFile(name))
	tree := markdown.Parser().Parse(text.NewReader(source))
	p := page{Path: pageName(name)}
	generic.MustDo(ast.Walk(tree, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if link, ok := node.(*ast.Link); ok && entering {
			link.Destination = []byte(pageName(string(link.Destination)))
		} else if picture, ok := node.(*ast.Image); ok && !entering && path.Ext(string(picture.Destination)) == ".png" {
			picture.Parent().RemoveChild(picture.Parent(), picture)
		} else if heading, ok := node.(*ast.Heading); ok && p.Title == "" {
			p.Title = string(heading.Lines().Value(source))
		}
		return ast.WalkContinue, nil
	}))
	var body strings.Builder
	generic.MustDo(markdown.Renderer().Render(&body, source, tree))
	p.Body = template.HTML(body.String()) // goldmark lets no markup of the source's through
	return p
}

// pageName gives a link to a page of the manual as one to its web page. Any other stays as it is.
func pageName(link string) string {
	if strings.Contains(link, "://") {
		return link
	}
	return strings.Replace(link, ".md", ".html", 1)
}
