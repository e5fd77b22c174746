package cli

import (
	"strings"
	"testing"
)

func TestEachTargetIsNamedBesideItsVerdict(t *testing.T) {
	t.Chdir(t.TempDir())
	const die = "mechanic: dice\nparams: {roll: 1d6}\n"
	write(t, "a/die.yaml", die+"expect: [{ask: total == 6, at_least: 10%}]")
	write(t, "b/die.yaml", die+"expect: [{ask: total == 6, at_least: 20%}]")
	write(t, "coin.star", "def step(s, p): return done(n = roll('1d2'))")
	write(t, "high.yaml", "mechanic: mage.cast\nsweep: {arete: 1..3}\nexpect: [{ask: success, where: arete == 3, at_least: 1%}, {ask: success, at_most: 100%}]")
	for command, says := range map[string][]string{
		"check a b coin.star":                    {"a/die.yaml: holds. b/die.yaml: fails.", "for want of expect lines: coin.star.", "in b/die.yaml: 0 held, 1 failed"},
		"check high.yaml arete=1":                {"in high.yaml: 1 held, 0 failed, and 0 could not be told; 1 was skipped."},
		"verify coin.star a storm --trials 1000": {"coin.star: the engines agree. a/die.yaml: the engines agree. storm: the engines agree."},
		"verify coin.star --trials 1000":         {"at 1 point of coin.star."},
	} {
		_, stdout, stderr := try(t, command)
		for _, want := range says {
			if !strings.Contains(strings.Join(strings.Fields(stdout), " "), want) {
				t.Errorf("portent %s does not say %q:\n%s%s", command, want, stdout, stderr)
			}
		}
	}
}
