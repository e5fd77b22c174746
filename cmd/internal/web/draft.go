package web

import (
	"errors"
	"maps"
	"net/url"
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/core/limits"
	"portent/rules/core/spelling"
	"portent/scenarios"
)

// plainTitle is what the page calls the plain parameters.
const plainTitle = "unchanged"

// playedDraft narrows the address's draft to what the focus plays. It has no folder, so it can name no file.
func (s setup) playedDraft() (*scenarios.Draft, error) {
	if s.mechanics == nil {
		return nil, errNoMechanic
	}
	for _, v := range append(slices.Clip(s.varied), scenarios.Setting{Values: s.draft.Asks}) {
		if n := len(v.Values); n > limits.PageLines { // a budget's end cannot interrupt their reading
			return nil, v.Values[0].Place.Errorf("there are %d lines, and the page takes %d", n, limits.PageLines)
		}
	}
	d := new(*s.draft)
	d.Mechanic, d.Variants, d.AskTitles = scenarios.Text{}, nil, askTitles(s)
	d.PlainTitle = plainTitle
	if b := s.opened; b != nil {
		d.Name, d.Title, d.About, d.Original = b.id, b.draft.Title, b.draft.About, b.draft.Original
		if s.unchanged && s.dials == nil && s.comparing() == s.designing {
			d.Layout, d.Expect = b.draft.Layout, b.draft.Expect
		} else if s.steps != nil {
			d.About = "" // resolving compares settings with the original's, and not steps
		}
	}
	if s.figure.Given() {
		if c := clauseOf(s.figure.Text); c.compares() && c.value == "" {
			return nil, s.figure.Place.Errorf("the question needs a number")
		}
		others := slices.DeleteFunc(slices.Clone(d.Asks), func(t scenarios.Text) bool { return t.Text == s.figure.Text })
		d.Asks, d.Layout = append([]scenarios.Text{s.figure}, others...), scenarios.Layout{}
	}
	if d.Charts == nil && !d.NoCharts {
		d.Charts = comparisonCharts(s)
	}
	if s.comparing() {
		return d, errors.Join(s.partyErr, addSettings(s, d, 0), addVariants(s, d))
	}
	return d, errors.Join(s.partyErr, addSettings(s, d, s.edited))
}

// comparisonCharts gives the chart for several rolls, or other texts, side by side. It gives none for any other state.
func comparisonCharts(s setup) []scenarios.Chart {
	own := s.mechanics[0].Charts
	if len(s.varied) != 1 || s.plainParam(s.varied[0].Name.Text).Kind != rules.Text || len(own) == 0 || own[0].Kind != rules.Distribution {
		return nil
	}
	return []scenarios.Chart{scenarios.ChartOf(own[0])}
}

// addSettings makes a variant the draft's plain parameters.
func addSettings(s setup, d *scenarios.Draft, variant int) (err error) {
	if s.steps == nil || s.mechanics[variant] != s.mechanics[0] {
		d.Loaded, d.Steps, d.Works = s.mechanics[variant], nil, scenarios.Text{}
	} else if d.Steps, err = stepDrafts(s); err != nil {
		return err
	}
	d.Settings, err = playedSettings(s, 0, variant)
	if variant > 0 {
		own, ownErr := playedSettings(s, variant, variant)
		player, rest := scenarios.TakePlayer(s.params(variant), own)
		for _, setting := range rest {
			d.Set(setting)
		}
		d.Player = d.Player.With(player)
		err = errors.Join(err, ownErr)
	}
	for _, v := range s.varied {
		if v.Values != nil && (variant == 0 || spelling.Find(rules.ParamNames(s.params(variant)), v.Name.Text) >= 0) {
			d.Set(v)
		}
	}
	return err
}

func addVariants(s setup, d *scenarios.Draft) error {
	var faults []error
	for i, name := range variantNames(s) {
		own, err := playedSettings(s, i+1, i+1)
		faults = append(faults, err)
		v := scenarios.VariantDraft{Name: textAt(keyVariant, name), Settings: own}
		if s.mechanics[i+1] != s.mechanics[0] {
			v.Loaded = s.mechanics[i+1]
			plain, err := playedSettings(s, 0, i+1)
			faults = append(faults, err)
			for _, setting := range plain { // those that the plain mechanic has no use for, and so cannot pass on
				_, changed := fixedText(s.own(i+1), setting.Name.Text)
				if !changed && !slices.Contains(rules.ParamNames(s.params(0)), setting.Name.Text) {
					v.Settings = append(v.Settings, setting)
				}
			}
		}
		d.Variants = append(d.Variants, v)
	}
	return errors.Join(faults...)
}

// asTyped makes a sweep the same whether its values are in words or as a command line takes them.
var asTyped = strings.NewReplacer("_", " ", "false", "no", "true", "yes")

// playedKeys is the same for two addresses that play the same.
func playedKeys(state url.Values) string {
	state = maps.Clone(state)
	maps.DeleteFunc(state, func(key string, _ []string) bool {
		return !strings.Contains(key, ".") && !slices.Contains([]string{keyMechanic, keySweep, keyVariant, keyAfter, keyAsk, keyParty, keyStep, keyPlay, keyBan}, key)
	})
	for _, name := range state[keySweep] {
		state[keyOver+name] = []string{asTyped.Replace(state.Get(keyOver + name))}
	}
	return state.Encode()
}
