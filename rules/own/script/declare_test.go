package script

import (
	"slices"
	"strings"
	"testing"

	"portent/rules"
)

func TestOnlyCodeReadsASetting(t *testing.T) {
	const part = "def arete_roll(dice, difficulty, p):\n    "
	for source, idle := range map[string]bool{
		"# specialty is ignored\n" + part + "return 1":                        true,
		part + "'Has no p.specialty.'\n    return 1":                          true,
		"params = {'specialty_dice': 1}\n" + part + "return p.specialty_dice": true,
		part + "specialty = 1\n    return specialty":                          true,
		part + "return getattr(p, 'arete')":                                   true,
		part + "return 2 if p.specialty else 1":                               false,
		part + "return 2 if getattr(p, 'specialty') else 1":                   false,
		part + "return 2 if getattr(p, 'spec' + 'ialty') else 1":              false,
	} {
		p := processOf(t, extending(t, "mage.cast", source), "")
		if got := slices.ContainsFunc(p.Idle, func(i rules.Idle) bool { return i.Param == "specialty" }); got != idle {
			t.Errorf("%s\nspecialty is idle: %v", source, got)
		}
	}
}

// A malformed declaration is refused. If the script reads that name, it is its own data, and reports say so.
func TestNoDeclarationIsIgnoredInSilence(t *testing.T) {
	const (
		script = "params = {'hp': 3}\ndef step(s, p): return done(hp = 1)\n"
		house  = "extends = 'mage.cast'\n"
	)
	for _, c := range [][3]string{
		{script, "dangers", "['hp < 2']"}, {script, "dangers", "{'Low': 'hq < 2'}"}, {script, "dangers", "{'Low': 2}"},
		{script, "carries", "3"}, {script, "carries", "['stamina']"}, {script, "carries", "['hp', 3]"}, {script, "carries", "['hp', 'hp']"},
		{script, "extends", "['mage.cast']"},
		{house, "dangers", "{'Dear': 'paradx > 2'}"}, {house, "carries", "['arete']"},
	} {
		name := c[1]
		source := c[0] + name + " = " + c[2] + "\n"
		for _, unread := range []string{"", "[" + name + " for " + name + " in [1]]"} {
			if _, err := Load(t.Context(), nil, "a.star", []byte(source+unread)); err == nil || !strings.Contains(err.Error(), name) {
				t.Errorf("%s\ngave %v", source+unread, err)
			}
		}
		m := load(t, source+"OWN = "+name)
		tells := func(a rules.Message) bool {
			return strings.Contains(a.String(), name+" is taken as the script's own data")
		}
		if said := processOf(t, m, "").Assumptions; !slices.ContainsFunc(said, tells) || len(m.Dangers) > 0 {
			t.Errorf("%s\nassumes %v, and has the dangers %v", source, said, m.Dangers)
		}
	}
}
