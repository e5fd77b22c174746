package cli

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"portent/rules/catalog"
)

var update = flag.Bool("update", false, "write the generated pages of the manual")

const top = "../../.."

func TestGeneratedPagesAreCurrent(t *testing.T) {
	pages := map[string]string{"scenario.schema.json": succeed(t, "schema")}
	for _, game := range catalog.Games {
		if game.Name != "dice" && game.Name != "table" { // notation.md and tables.md are their pages
			pages["games/"+game.Name+".md"] = "<!-- Written by `make docs`, from the declarations in rules/games/" + game.Name + ". -->\n\n" +
				succeed(t, "list "+game.Name+" --format markdown")
		}
	}
	for name, want := range pages {
		file := filepath.Join(top, "docs", name)
		if *update {
			write(t, file, want)
		}
		if read(t, file) != want {
			t.Errorf("docs/%s is out of date; run make docs", name)
		}
	}
}

func pages(t *testing.T) []string {
	t.Helper()
	files, err := filepath.Glob(top + "/docs/*.md")
	if err != nil || len(files) == 0 {
		t.Fatal("no pages: ", err)
	}
	return append(files, top+"/README.md")
}

// A block has a language, perhaps the name of a file to save it as, and its text.
var block = regexp.MustCompile("(?ms)^```(\\w+) ?(\\S*)\n(.*?)^```")

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// Each line of an sh block is run, and each line of a text block must be in the output of the commands before it.
func TestTheManualsCommandsRun(t *testing.T) {
	if testing.Short() {
		t.Skip("they play millions of trials")
	}
	for _, page := range pages(t) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			text, dir := read(t, page), t.TempDir()
			if err := os.CopyFS(filepath.Join(dir, "scenarios/library"), os.DirFS(top+"/scenarios/library")); err != nil {
				t.Fatal(err)
			}
			for _, example := range []string{"docs/appendix", "docs/appendix-lantern"} {
				if err := os.CopyFS(filepath.Join(dir, example), os.DirFS(filepath.Join(top, example))); err != nil {
					t.Fatal(err)
				}
			}
			t.Chdir(dir)
			output := ""
			for _, b := range block.FindAllStringSubmatch(text, -1) {
				switch language, file, text := b[1], b[2], b[3]; {
				case file != "":
					write(t, file, text)
					if language != "csv" {
						succeed(t, "run "+file+" --trials 1000 --out tried")
					}
				case language == "yaml" || language == "python":
					t.Errorf("a block of %s has no file name, so it is not tested", language)
				case language == "sh":
					output = ""
					for line := range strings.Lines(text) {
						command, comment, _ := strings.Cut(strings.TrimPrefix(line, "portent "), " #")
						if oneLine(comment) == "exits 1" {
							output += " " + oneLine(compared(t, command, exitFailed))
						} else {
							output += " " + oneLine(succeed(t, command))
						}
					}
				case language == "text":
					for line := range strings.Lines(text) {
						if !strings.Contains(output, oneLine(line)) {
							t.Errorf("the output lacks %q:\n%s", line, output)
						}
					}
				}
			}
		})
	}
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	link, heading := regexp.MustCompile(`\]\(([^):#]*)(#[^)]*)?\)`), regexp.MustCompile(`(?m)^#+ (.*)`)
	signs := strings.NewReplacer(" ", "-", "?", "", ",", "", "'", "")
	for _, page := range pages(t) {
		for _, l := range link.FindAllStringSubmatch(read(t, page), -1) {
			target, found := page, l[2] == ""
			if l[1] != "" {
				target = filepath.Join(filepath.Dir(page), l[1])
			}
			for _, h := range heading.FindAllStringSubmatch(read(t, target), -1) {
				found = found || l[2] == "#"+signs.Replace(strings.ToLower(h[1]))
			}
			if !found {
				t.Errorf("%s links to %s%s, which is no heading", page, l[1], l[2])
			}
		}
	}
}

func TestTheHelpsExamplesRun(t *testing.T) {
	if testing.Short() {
		t.Skip("they play millions of trials")
	}
	root, tried := new(app).root(), map[string]bool{}
	for _, cmd := range append([]*cobra.Command{root}, root.Commands()...) {
		t.Run(cmd.Name(), func(t *testing.T) {
			t.Chdir(t.TempDir())
			write(t, "my-scenarios/a.yaml", "mechanic: mage.cast\nexpect: [{ask: success, at_least: 50%}]")
			for line := range strings.Lines(cmd.Example) {
				command, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimSpace(line), "portent "), " > ")
				command = strings.Replace(command, "--trials 1e7", "--trials 1e4", 1)
				if !strings.HasPrefix(command, "serve") && !tried[command] {
					tried[command] = true
					if code, stdout, stderr := tryIn(contextFor(t, cmd.Name()), command); code != exitOK {
						t.Errorf("portent %s: exit %d\n%s%s", command, code, stdout, stderr)
					}
				}
			}
		})
	}
}
