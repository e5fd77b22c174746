package web

import (
	"strings"

	"portent/rules"
	"portent/rules/core/limits"
	"portent/scenarios"
	"portent/sim/analysis"
)

// The keys that say who plays. A variant has those of a scenario file, after its prefix.
const (
	keyPlay     = "play"
	keyWorth    = "worth"
	keyAim      = "aim"
	keyMinimize = "minimize"
	keyPrice    = "price" // one to a line
	keyBan      = "ban"   // likewise
)

var (
	playParam = rules.EnumParam(keyPlay, "Who plays",
		[]rules.Option{{Name: scenarios.HabitPlay, Text: "the usual choices"}, {Name: scenarios.BestPlay, Text: "a good player"}},
		"A good player makes the best choices or, where those are too much work to find, learned ones.")
	worthParam = rules.Param{Name: keyWorth, Title: "A success is worth", Max: limits.Worth, Default: rules.NumberValue(analysis.DefaultWorth),
		Help: "Against the costs. The more it is worth, the bolder the play."}
	aimParam = rules.Param{Name: keyAim, Title: "Or aim at the most of", Kind: rules.Text, Help: "A condition or a number, written as under “Type a question”."}
)

// playerOf reads who plays. An ask to aim at comes before a worth.
func playerOf(a address) scenarios.Player {
	goal := scenarios.Goal{Maximize: a.text(keyAim)}
	if !goal.Given() {
		goal.Minimize = a.text(keyMinimize)
	}
	if !goal.Given() {
		goal.Worth, goal.Prices = a.text(keyWorth), a.lines(keyPrice)
	}
	return scenarios.Player{Play: a.text(keyPlay), Goal: goal, Bans: a.lines(keyBan)}
}

// addPlayer writes a variant's own player into an address.
func addPlayer(add func(key, text string), variant int, p scenarios.Player) {
	for _, s := range p.Settings() {
		key := s.Name.Text
		if variant > 0 {
			key = prefix(variant) + key
		} else if key == "maximize" {
			key = keyAim
		}
		add(key, strings.Join(scenarios.Strings(s.Values), "\n"))
	}
}

// playerFields leaves no worth to be changed where it is not played. What only a file can set has a field once it is set.
func playerFields(a address, m *rules.Mechanic) []field {
	fields := pageFields(a, playParam)
	if analysis.CanWork(m, m.Measures) {
		worth := pageFields(a, worthParam)[0]
		if a.text(keyAim).Given() || a.text(keyMinimize).Given() {
			worth.Locked, worth.Told = "as the aim has it", ""
		}
		fields = append(fields, worth)
	}
	fields = append(fields, pageFields(a, aimParam)...)
	if a.Has(keyMinimize) {
		fields = append(fields, field{Key: keyMinimize, Title: "Or at the least of", Kind: "text"})
	}
	if a.Has(keyPrice) {
		fields = append(fields, field{Key: keyPrice, Title: "Prices", Kind: "lines", Help: "One to a line, as in paradox=2."})
	}
	return append(fields, field{Key: keyBan, Title: "Banned options", Kind: "lines", Help: "One to a line."})
}
