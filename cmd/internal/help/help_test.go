package help

import (
	"io/fs"
	"net/url"
	"path"
	"regexp"
	"strings"
	"testing"

	"portent/cmd/internal/web"
	"portent/rules/core/generic"
)

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	pages := map[string]string{"index.html": string(generic.Must(fs.ReadFile(web.Files(), "index.html")))}
	for name, file := range Files() {
		if path.Ext(name) == ".html" {
			pages[name] = string(file.Data)
		}
	}
	link := regexp.MustCompile(`(?:href|src)="([^"]*)"`)
	for name, text := range pages {
		for _, found := range link.FindAllStringSubmatch(text, -1) {
			to := (&url.URL{Path: "/" + name}).ResolveReference(generic.Must(url.Parse(found[1])))
			target := strings.TrimPrefix(to.Path, "/")
			_, err := fs.Stat(web.Files(), path.Clean(target))
			if to.Host == "" && err != nil && (Files()[target] == nil || to.Fragment != "" && !strings.Contains(pages[target], `id="`+to.Fragment+`"`)) {
				t.Errorf("%s links to %s, which is not there", name, found[1])
			}
		}
	}
	if want := `<a href="games/mage.html">Mage`; !strings.Contains(pages["help/contents.html"], want) {
		t.Errorf("the contents lack %s", want)
	}
}
