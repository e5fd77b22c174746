package scenarios

import (
	"cmp"
	"slices"

	"go.yaml.in/yaml/v4"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
)

// The values of a player's Play.
const (
	HabitPlay = "habit"
	BestPlay  = "best"
)

// PlayNames are all of them.
var PlayNames = []string{HabitPlay, BestPlay}

// A Player says who makes a mechanic's choices. The zero Player follows the habit.
type Player struct {
	Play Text
	Goal Goal
	Bans []Text // options that are taken away
}

// A Goal is what a user says that good play aims at: a worth and prices, or one ask, or nothing.
type Goal struct {
	Worth, Maximize, Minimize Text
	Prices                    []Text // each as in "paradox=2"
}

// Weighs reports whether the goal is a success's worth against prices.
func (g Goal) Weighs() bool { return g.Worth.Given() || len(g.Prices) > 0 }

// Given reports whether the goal says anything.
func (g Goal) Given() bool { return g.Weighs() || g.Maximize.Given() || g.Minimize.Given() }

// Best reports whether the player plays as well as can be found.
func (p Player) Best() bool { return spelling.Fold(p.Play.Text) == BestPlay }

// With gives the player as another changes it. A goal is replaced whole, and bans are added.
func (p Player) With(other Player) Player {
	if other.Play.Given() {
		p.Play = other.Play
	}
	if other.Goal.Given() {
		p.Goal = other.Goal
	}
	for _, ban := range other.Bans {
		if spelling.Find(p.Banned(), ban.Text) < 0 {
			p.Bans = append(slices.Clip(p.Bans), ban)
		}
	}
	return p
}

// Banned lists the options that are taken away.
func (p Player) Banned() []string { return Strings(p.Bans) }

// Settings gives the player as the settings of a variant, leaving out what it does not say.
func (p Player) Settings() []Setting {
	var settings []Setting
	add := func(name string, values ...Text) {
		if len(values) > 0 && values[0].Given() {
			settings = append(settings, Setting{Name: Text{name, values[0].Place}, Values: values})
		}
	}
	add("play", p.Play)
	add("worth", p.Goal.Worth)
	add("price", p.Goal.Prices...)
	add("maximize", p.Goal.Maximize)
	add("minimize", p.Goal.Minimize)
	add("ban", p.Bans...)
	return settings
}

// Take takes a setting of a variant if it is one of the player's keys, with as many values as that has. It reports
// whether it is.
func (p *Player) Take(s Setting) bool {
	name := spelling.Fold(s.Name.Text)
	one := map[string]*Text{"play": &p.Play, "worth": &p.Goal.Worth, "maximize": &p.Goal.Maximize, "minimize": &p.Goal.Minimize}[name]
	many := map[string]*[]Text{"price": &p.Goal.Prices, "ban": &p.Bans}[name]
	switch {
	case one != nil && len(s.Values) == 1:
		*one = s.Values[0]
	case many != nil && s.Rows == nil:
		*many = s.Values
	default:
		return false
	}
	return true
}

func (p *Player) keys() []key {
	aPrice := &schema{AnyOf: []*schema{aMapping(""), some("", aText(""))}, Description: "With worth: what a danger or one unit of a measure costs, as in {paradox: 2}."}
	return []key{
		{"play", asText(&p.Play), &schema{Description: "Who makes the choices: the mechanic's habit, or best play.", Enum: PlayNames}},
		{"worth", asText(&p.Goal.Worth), anAmount("For best play: what a success is worth against the priced costs.")},
		{"price", field{read: func(w *walker, n *yaml.Node, _ string) { p.Goal.Prices = w.prices(n) }}, aPrice},
		{"maximize", asText(&p.Goal.Maximize), aText("For best play: the ask to make the most of.")},
		{"minimize", asText(&p.Goal.Minimize), aText("For best play: the ask to make the least of.")},
		{"ban", asList(&p.Bans), some("Options that are taken away, except where no other is left.", typed("", "string", "number", "boolean"))},
	}
}

// prices reads lines of "name: number", or a list of name=number.
func (w *walker) prices(n *yaml.Node) []Text {
	if n.Kind != yaml.MappingNode {
		return w.texts(n, "price")
	}
	return generic.Map(w.pairs(n, "price"), func(p pair) Text { return Text{p.key.Text + "=" + w.text(p.value, p.key.Text).Text, p.key.Place} })
}

func (p Player) check() error {
	if t := p.Play; t.Given() && spelling.Find(PlayNames, t.Text) < 0 {
		return t.Place.Errorf("play is %s, but must be %s", english.Quote(t.Text), english.Join(PlayNames, "or"))
	}
	return nil
}

// TakePlayer parts what a variant's settings say of its player from the rest. A parameter of the same name comes first.
func TakePlayer(params []rules.Param, settings []Setting) (player Player, rest []Setting) {
	for _, setting := range settings {
		if spelling.Find(rules.ParamNames(params), setting.Name.Text) >= 0 || !player.Take(setting) {
			rest = append(rest, setting)
		}
	}
	return player, rest
}

// Player is who plays a variant.
func (s *Scenario) Player(v *Variant) Player { return s.PlainPlayer.With(v.OwnPlayer) }

// Player is who plays the point.
func (p Point) Player() Player { return p.Scenario.Player(p.Variant) }

// PlaysBest reports whether any variant has best play.
func (s *Scenario) PlaysBest() bool {
	return slices.ContainsFunc(s.Variants, func(v *Variant) bool { return s.Player(v).Best() })
}

// playsAs reports whether two players would make the same choices.
func (p Player) playsAs(other Player) bool {
	words := func(p Player) (all []string) {
		if p.Play.Text = cmp.Or(spelling.Fold(p.Play.Text), HabitPlay); !p.Best() {
			p.Goal = Goal{}
		}
		for _, s := range p.Settings() {
			all = append(append(all, s.Name.Text), Strings(s.Values)...)
		}
		return all
	}
	return slices.Equal(words(p), words(other))
}
