package script

import (
	"context"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"portent/rules"
	"portent/rules/catalog"
	"portent/rules/core/limits"
	"portent/sim/simtest"
)

// loadAmong loads main.star from some files, and lists the others that were read.
func loadAmong(files map[string]string) (m *rules.Mechanic, read []string, err error) {
	m, err = Load(context.Background(), func(path string) (string, string, error) {
		if read = append(read, path); files[path] == "" {
			return "", "", fs.ErrNotExist
		}
		return path, files[path], nil
	}, "main.star", []byte(files["main.star"]))
	return m, read, err
}

func plays(name string) string {
	return fmt.Sprintf("def step(s, p):\n    return done(n = 1 + play(%q).n)", name)
}

func TestPlayingScripts(t *testing.T) {
	m, read, err := loadAmong(map[string]string{
		"main.star": `
params = {"spell": param("spells/bolt.star", options = ["spells/bolt.star", "spells/die.star"])}
def step(s, p): return done(n = play(p.spell).n + play("spells/die.star", sides = 2).n)`,
		"spells/bolt.star": plays("die.star"),
		"spells/die.star":  "params = {'sides': 6}\ndef step(s, p):\n    tally(n = roll('1d%d' % p.sides))\n    return done() if s else True",
	})
	if err != nil || !slices.Equal(read, []string{"spells/bolt.star", "spells/die.star"}) {
		t.Fatal(err, read)
	}
	simtest.Solve(t, m, "").Want("n", 1+7+3)
	simtest.Simulate(t, m, "spell=spells/die.star", 2000).Want("n", 7+3)
}

func TestScriptsThatCannotBePlayed(t *testing.T) {
	chain := map[string]string{"main.star": plays("0.star")}
	for i := range limits.PlayDepth {
		chain[fmt.Sprint(i, ".star")] = plays(fmt.Sprint(i+1, ".star"))
	}
	for want, files := range map[string]map[string]string{
		"main.star:2:29: a script cannot play itself":    {"main.star": plays("./main.star")},
		"a.star:2:29: a script cannot play itself":       {"main.star": plays("a.star"), "a.star": plays("main.star")},
		`main.star:2:29: "../a.star" is outside`:         {"main.star": plays("../a.star")},
		`main.star:2:29: "/a.star" is outside`:           {"main.star": plays("/a.star")},
		`in/a.star:2:29: "..\\b.star" is outside`:        {"main.star": plays("in/a.star"), "in/a.star": plays(`..\b.star`)},
		"main.star:2:29: file does not exist":            {"main.star": plays("a.star")},
		"4.star:2:29: scripts play each other more than": chain,
		"must be written out":                            {"main.star": "def step(s, p): play('a' + '.st' + 'ar')"},
		"played from main.star:2:29":                     {"main.star": plays("a.star"), "a.star": "x = 1 // 0"},
	} {
		if _, _, err := loadAmong(files); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestPlayingIsTheMechanicItself(t *testing.T) {
	played := load(t, `
def step(s, p):
    ritual = play("mage.ritual", arete = 3, successes = 6, casting = "vulgar")
    return done(won = ritual.success, botched = ritual.outcome == "botch", rolls = ritual.rolls, paradox = ritual.paradox)`)
	itself := simtest.Solve(t, catalog.Find("mage.ritual"), "arete=3 successes=6 casting=vulgar")
	for ask, same := range map[string]string{"won": "success", "botched": "outcome == botch", "rolls * paradox": "rolls * paradox"} {
		simtest.Solve(t, played, "").Want(ask, itself.Ask(same))
		simtest.Simulate(t, played, "", 500).Want(ask, itself.Ask(same))
	}
}
