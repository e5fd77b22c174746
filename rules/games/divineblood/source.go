package divineblood

import (
	"slices"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/rules/core/house"
)

var channelingParams = []rules.Param{
	rules.IntParam("specialization", "Channeling specialization", 0, 0, 3,
		"Channeling: added to activation rolls. 1 for Skill Specialization in this kind of technique, 2 for Skill Expertise, 3 for both.", rules.Skill),
	rules.BoolParam("indiscriminate", "Indiscriminate Channeling", "Channeling: improvising costs nothing extra, and a known technique is +2 on activation rolls."),
	rules.IntParam("enhancements", "Active enhancements", 0, 0, 10, "Channeling: if this is an enhancement, how many others are running. Each is +1 difficulty."),
	rules.BoolParam("hidden_style", "Hidden style", "Channeling: you disguise your school, for +1 difficulty."),
}

// A connection is a row of the two tables of how far an effect strays from a Domain or a Realm.
type connection struct {
	name, text    string
	domain, realm int
}

var connections = []connection{
	{"direct", "squarely within it", 0, 0},
	{"close_physical", "a close physical link", 2, 1},
	{"physical", "a physical link", 3, 2},
	{"distant_physical", "a distant physical link", 4, 3},
	{"no_physical", "no physical link", 5, 4},
	{"close_metaphor", "a close metaphor", 1, 2},
	{"metaphor", "a metaphor", 2, 3},
	{"distant_metaphor", "a distant metaphor", 3, 4},
	{"no_metaphor", "no metaphor at all", 4, 5},
	{"raw", "raw power with your flavor", 2, 2},
	{"raw_hidden", "raw power with the flavor hidden", 3, 3},
}

func (c connection) option() rules.Option { return rules.Option{Name: c.name, Text: c.text} }

var (
	stretchParam = rules.IntParam("stretch", "Stretch", 0, 0, 5, "How far the effect strays from your Domain, Realm or concept, at +1 a point.")

	immortalParams = []rules.Param{
		rules.EnumParam("connection", "Connection", generic.Map(connections, connection.option),
			"How the effect is linked to your Domain or Realm, which sets the stretch. Domains find metaphors easier, and Realms physical links."),
		rules.BoolParam("hybrid_vigor", "Hybrid Vigor", "Domain or Realm: connection is read from whichever table is kinder."),
		rules.IntParam("connection_specialty", "Connection Specialty", 0, 0, 5,
			"Domain or Realm: times taken for this link. Each takes 1 off the stretch, down to 0."),
	}

	sourceParams = slices.Concat([]rules.Param{
		rules.EnumParam("source", "Source", options(
			"kinesis", "a kinesis or telepathy", "channeling", "Channeling", "conceptual", "a Conceptual Control",
			"domain", "a God's Domain", "realm", "a Demon's Realm", "low_magic", "Low Magic",
		), "The kind of Control. Low Magic works only as a ritual."),
		rules.BoolParam("rote", "Known rote",
			"You know this use by heart. Without that, Channeling is +2 difficulty, and a Conceptual Control or Low Magic -2 on activation rolls. "+
				"With it, a Domain or Realm is +2 on them.", rules.On),
		stretchParam,
	}, immortalParams, channelingParams)
)

func channeled(v rules.Setup) bool { return v.Text("source") == "channeling" }
func immortal(v rules.Setup) bool {
	return v.Text("source") == "domain" || v.Text("source") == "realm"
}

// activationBonus is what the source, the rote and advantages add to activation rolls alone.
func activationBonus(v rules.Setup) int {
	source, rote := v.Text("source"), v.Bool("rote")
	bonus := v.Int("specialization") + v.Int("black_magic")
	switch {
	case rote && (immortal(v) || v.Bool("indiscriminate")):
		bonus += 2
	case !rote && (source == "conceptual" || source == "low_magic"):
		bonus -= 2
	}
	return bonus
}

// sourceCanAddDifficulty reports whether the spell is one that some source makes harder.
func sourceCanAddDifficulty(v rules.Setup, a application) bool {
	strays := v.Int("stretch") > 0 || v.Text("connection") != "direct"
	return !v.Bool("rote") || v.Int("enhancements") > 0 || v.Bool("hidden_style") ||
		!v.Has("difficulty") && (strays || v.Bool("ranged") || a.molds())
}

// listIdleSource lists the settings of the source that do nothing.
func listIdleSource(p *rules.Process, v rules.Setup) {
	direct := v.Text("connection") == "direct"
	p.IdleIf(v.Text("source") == "kinesis", rules.Messagef("another %v than a kinesis", rules.Named("source")), "rote")
	p.IdleIf(direct, rules.Messagef("a %v that is not direct", rules.Named("connection")), "hybrid_vigor")
	p.IdleIf(direct && v.Int("stretch") == 0, rules.Messagef("a %v, or a %v that is not direct", rules.Named("stretch"), rules.Named("connection")),
		"connection_specialty")
}

// readStretch is the difficulty added for straying from a Domain, Realm or concept.
func readStretch(v rules.Setup) (int, error) {
	if err := onlyIf(immortal(v), v, immortalParams, rules.AnyOf("source", "domain", "realm")); err != nil {
		return 0, err
	}
	stretch := v.Int("stretch")
	if stretch > 0 && !immortal(v) && v.Text("source") != "conceptual" {
		return 0, rules.Refuse("stretch", "needs %v", rules.AnyOf("source", "domain", "realm", "conceptual"))
	}
	row := slices.IndexFunc(connections, func(c connection) bool { return c.name == v.Text("connection") })
	switch {
	case stretch > 0 && (row > 0 || v.Bool("hybrid_vigor")):
		return 0, rules.Refuse("stretch", "is a number in place of the tables that %v and %v read; give it or those, not both",
			rules.Named("connection"), rules.Named("hybrid_vigor"))
	case row <= 0:
	case v.Bool("hybrid_vigor"):
		stretch = min(connections[row].domain, connections[row].realm)
	case v.Text("source") == "domain":
		stretch = connections[row].domain
	default:
		stretch = connections[row].realm
	}
	return house.Int(v, stretchPart).Fixed(max(0, stretch-v.Int("connection_specialty"))), nil
}
