package web

import (
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/scenarios"
)

// This file turns the page's address into a draft, and a scenario into its address.

// The keys that say what is played. Besides these, a variant's prefix and a parameter's name hold
// a fixed value, and the prefix alone holds the mechanic of a variant that has its own.
const (
	keyMechanic  = "m"
	keyScenario  = "s"       // the one that was opened
	keySweep     = "sweep"   // a parameter's name, for each that is swept
	keyOver      = "over."   // before a swept parameter's name: its values
	keyVariant   = "variant" // a name, perhaps empty, for each variant
	keyParty     = "party"   // a file of characters, who are picked or swept
	keyStep      = "step"    // a mechanic's name, for each step of a sequence
	keyWorks     = "sequence.works"
	keyAfter     = "after" // the log
	keyWas       = "was."  // before a setting's key: its value when the log last grew, if that was another
	keyAsk       = "ask"   // one to a line
	keyEngine    = "engine"
	keyTrials    = "trials"
	keyPrecision = "precision"
	keySeed      = "seed"
)

// prefix begins the keys of a variant's parameters. Variant 0 is the plain parameters.
func prefix(variant int) string {
	if variant == 0 {
		return "p."
	}
	return "v" + strconv.Itoa(variant) + "."
}

// stepPrefix begins the keys of a step's settings, and those of stepParams.
func stepPrefix(n int) string { return "s" + strconv.Itoa(n) + "." }

// draftTexts gives the texts of a draft that have a key each.
func draftTexts(d *scenarios.Draft) map[string]*scenarios.Text {
	return map[string]*scenarios.Text{
		keyMechanic: &d.Mechanic, keyWorks: &d.Works,
		keyEngine: &d.Engine, keyTrials: &d.Trials, keyPrecision: &d.Precision, keySeed: &d.Seed,
	}
}

// An address is the page's whole state.
type address struct{ url.Values }

// text gives a field's text, with its key as its place.
func (a address) text(key string) scenarios.Text { return textAt(key, strings.TrimSpace(a.Get(key))) }

func textAt(key, text string) scenarios.Text {
	return scenarios.Text{Text: text, Place: scenarios.Place{Field: key}}
}

// lines gives each line of a field that is not empty. It is nil only if the address lacks the key.
func (a address) lines(key string) []scenarios.Text {
	if !a.Has(key) {
		return nil
	}
	lines := []scenarios.Text{}
	for line := range strings.Lines(a.Get(key)) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, textAt(key, line))
		}
	}
	return lines
}

// keys lists the keys that begin with a prefix, and go on after it.
func (a address) keys(prefix string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(a.Values)), func(key string) bool { return !strings.HasPrefix(key, prefix) || key == prefix })
}

func (a address) with(e edit) address {
	next := maps.Clone(a.Values)
	maps.Copy(next, e)
	maps.DeleteFunc(next, func(_ string, values []string) bool { return len(values) == 0 })
	return address{next}
}

// draftOf gives all that an address says to play, with keys as its places. Unlike a file's draft, it may have settings
// that wait unplayed, such as the fixed value of a swept parameter. If its characters have a fault, it lacks only them.
func draftOf(a address) (d *scenarios.Draft, partyErr error) {
	d = &scenarios.Draft{Settings: fixedSettings(a, prefix(0)), After: scenarios.SplitList(a.text(keyAfter)), Asks: a.lines(keyAsk)}
	d.Player = playerOf(a)
	for key, text := range draftTexts(d) {
		*text = a.text(key)
	}
	for _, name := range a.Values[keySweep] {
		d.Settings = append(d.Settings, sweptSetting(a, name, keyOver+name))
	}
	for i, name := range a.Values[keyVariant] {
		own := prefix(i + 1)
		d.Variants = append(d.Variants, scenarios.VariantDraft{Name: textAt(keyVariant, name), Mechanic: a.text(own), Settings: fixedSettings(a, own)})
	}
	for i, name := range a.Values[keyStep] {
		own := stepPrefix(i + 1)
		d.Steps = append(d.Steps, scenarios.StepDraft{
			Mechanic: textAt(keyStep, name), Settings: fixedSettings(a, own),
			Name: a.text(own + "name"), Times: a.text(own + "times"), If: a.text(own + "if"),
		})
	}
	d.Characters, partyErr = readCharacters(a, keyParty, rules.Place{Field: keySweep})
	return d, partyErr
}

// fixedSettings leaves each value untrimmed, since a table may begin with an empty cell.
func fixedSettings(a address, prefix string) []scenarios.Setting {
	return generic.Map(a.keys(prefix), func(key string) scenarios.Setting {
		return scenarios.Setting{Name: textAt(key, strings.TrimPrefix(key, prefix)), Values: []scenarios.Text{textAt(key, a.Get(key))}}
	})
}

func sweptSetting(a address, name, key string) scenarios.Setting {
	return scenarios.Setting{Name: textAt(key, name), Shape: scenarios.Swept, Values: a.lines(key)}
}

// addressOf gives the address that plays a draft, which resolves to s. name gives a mechanic as addresses do.
func addressOf(d scenarios.Draft, s *scenarios.Scenario, name func(*rules.Mechanic) string) url.Values {
	state := url.Values{}
	add := func(key, text string) {
		if text != "" {
			state.Add(key, text)
		}
	}
	d.Mechanic.Text, d.Works.Text, d.Engine.Text = name(s.Mechanic()), s.Works, string(s.Engine)
	for key, text := range draftTexts(&d) {
		add(key, text.Text)
	}
	for i, step := range s.Steps {
		own := stepPrefix(i + 1)
		add(keyStep, name(step.Mechanic))
		add(own+"name", step.Name)
		add(own+"if", step.If)
		if step.Times > 1 {
			add(own+"times", strconv.Itoa(step.Times))
		}
		for _, p := range step.Params() {
			if step.Values.Has(p.Name) {
				state.Set(own+p.Name, typed(p, step.Values[p.Name]))
			}
		}
	}
	if party := s.Characters(); len(party) > 0 {
		add(keyParty, scenarios.WriteCharacters(party))
	}
	for n := range 1 + len(d.Variants) {
		i := slices.IndexFunc(s.Variants, func(v *scenarios.Variant) bool { return v.Written == n })
		if n > 0 {
			add(keyVariant, d.Variants[n-1].Name.Text)
		}
		if m := s.Variants[i].Mechanic; m != s.Mechanic() {
			add(prefix(n), name(m))
		}
		if n == 0 {
			addPlayer(add, n, s.PlainPlayer)
		} else {
			addPlayer(add, n, s.Variants[i].OwnPlayer)
		}
		split := i+1 < len(s.Variants) && s.Variants[i+1].Written == n // into a variant for each output
		for _, p := range s.Own(i) {
			if p.Name != rules.Output || !split {
				state.Set(prefix(n)+p.Name, typed(p, s.Variants[i].Given[p.Name]))
			}
		}
	}
	for _, axis := range s.Axes {
		add(keySweep, axis.Name)
		add(keyOver+axis.Name, sweepText(axis))
		add(prefix(0)+axis.Name, typed(axis.Param, standIn(axis)))
	}
	add(keyAfter, strings.Join(s.After, ","))
	add(keyAsk, strings.Join(scenarios.Strings(s.Asks), "\n"))
	if s.Size() > 1 {
		add(keyView, designView)
	}
	return state
}
