package web

import (
	"errors"
	"maps"
	"net/url"
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
	"portent/rules/core/spelling"
	"portent/scenarios"
)

// draft gives what the state says to play. It has no folder, so it can name no file.
func (r *request) draft() (*scenarios.Draft, error) {
	if r.mechanics == nil {
		return nil, errNoMechanic
	}
	if err := r.checkLines(); err != nil {
		return nil, err
	}
	party, partyErr := r.party()
	d := &scenarios.Draft{
		After: scenarios.SplitList(r.text(keyAfter)), Asks: r.lines(keyAsk), AskTitles: r.askTitles(), Characters: party,
		Engine: r.text(keyEngine), Trials: r.text(keyTrials), Precision: r.text(keyPrecision), Seed: r.text(keySeed),
	}
	if b := r.library.stored(r.Get(keyScenario)); b != nil {
		d.Name, d.Title, d.About, d.Original = b.id, b.draft.Title, b.draft.About, b.draft.Original
		if r.unchanged(b) && r.dials() == nil && r.comparing() == r.designing() {
			d.Layout, d.Expect = b.draft.Layout, b.draft.Expect
		} else if r.steps != nil {
			d.About = "" // resolving compares settings with the original's, and not steps
		}
	}
	if d.Charts == nil && !d.NoCharts {
		d.Charts = r.comparisonCharts()
	}
	if r.comparing() {
		return d, errors.Join(partyErr, r.addSettings(d, 0), r.addVariants(d))
	}
	return d, errors.Join(partyErr, r.addSettings(d, r.edited))
}

// comparisonCharts gives the charts for several rolls, or other texts, side by side: the distribution of each, and its
// chance of each value or more. It gives none for any other state.
func (r *request) comparisonCharts() []scenarios.ChartDraft {
	varied, own := r.varied(), r.mechanics[0].Charts
	if len(varied) != 1 || r.plainParam(varied[0].name).Kind != rules.Text || len(own) == 0 || own[0].Kind != rules.Distribution {
		return nil
	}
	each := scenarios.ChartDraft{Kind: scenarios.Text{Text: string(rules.Distribution)}, Figures: []scenarios.Text{{Text: own[0].Figure}}}
	orMore := each
	orMore.AtLeast.Text = "true"
	return []scenarios.ChartDraft{each, orMore}
}

// comparing reports whether every variant is played, and not only the one that the form shows.
func (r *request) comparing() bool { return r.designing() && (r.tab() != "trace" || r.edited == 0) }

// checkLines bounds the reading of a state, which a budget's end cannot interrupt.
func (r *request) checkLines() error {
	for _, key := range append(generic.Map(r.varied(), func(v varied) string { return v.key }), keyAsk) {
		if n := len(r.lines(key)); n > limits.PageLines {
			return r.text(key).Place.Errorf("there are %d lines, and the page takes %d", n, limits.PageLines)
		}
	}
	return nil
}

// addSettings makes a variant the draft's plain parameters.
func (r *request) addSettings(d *scenarios.Draft, variant int) (err error) {
	if d.Loaded = r.mechanics[variant]; r.steps != nil && d.Loaded == r.mechanics[0] {
		d.Loaded, d.Works = nil, r.text(worksParam.Name)
		if d.Steps, err = r.stepDrafts(); err != nil {
			return err
		}
	}
	if d.Settings, err = r.settings(0, variant); variant > 0 {
		own, ownErr := r.settings(variant, variant)
		for _, setting := range own {
			d.Set(setting)
		}
		err = errors.Join(err, ownErr)
	}
	for _, v := range r.varied() {
		if r.Has(v.key) && (variant == 0 || spelling.Find(rules.ParamNames(r.params(variant)), v.name) >= 0) {
			d.Set(scenarios.Setting{Name: scenarios.Text{Text: v.name, Place: r.text(v.key).Place}, Shape: scenarios.Swept, Values: r.lines(v.key)})
		}
	}
	return err
}

func (r *request) addVariants(d *scenarios.Draft) error {
	var faults []error
	for i, name := range r.variantNames() {
		own, err := r.settings(i+1, i+1)
		faults = append(faults, err)
		v := scenarios.VariantDraft{Name: scenarios.Text{Text: name, Place: scenarios.Place{Field: keyVariant}}, Settings: own}
		if r.mechanics[i+1] != r.mechanics[0] {
			v.Loaded = r.mechanics[i+1]
			plain, err := r.settings(0, i+1)
			faults = append(faults, err)
			for _, setting := range plain { // those that the plain mechanic has no use for, and so cannot pass on
				if name := setting.Name.Text; !r.Has(prefix(i+1)+name) && !slices.Contains(rules.ParamNames(r.params(0)), name) {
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

// unchanged reports whether the state plays just what a scenario does, so that its charts and tests still hold.
func (r *request) unchanged(b *stored) bool {
	played := func(state url.Values) string {
		state = maps.Clone(state)
		maps.DeleteFunc(state, func(key string, _ []string) bool {
			return !strings.Contains(key, ".") && !slices.Contains([]string{keyMechanic, keySweep, keyVariant, keyAfter, keyAsk, keyParty, keyStep}, key)
		})
		for _, name := range state[keySweep] {
			state[keyOver+name] = []string{asTyped.Replace(state.Get(keyOver + name))}
		}
		return state.Encode()
	}
	return played(r.Values) == played(b.state) && (r.designing() || !b.state.Has(keyView))
}

// scenario gives the checked draft.
func (r *request) scenario() (*scenarios.Scenario, error) {
	d, err := r.draft()
	if err != nil {
		return nil, err
	}
	return d.Resolve(r.ctx)
}

// started is the one point that the form shows, before anything has been rolled.
type started struct {
	point   scenarios.Point
	process *rules.Process
	err     error
}

// begin builds that point once, since the form asks much of it.
func (r *request) begin() *started {
	one := r.single().with(edit{keyAfter: nil, keyAsk: nil, keyScenario: nil})
	key := one.Encode()
	if r.started[key] == nil {
		s, err := one.scenario()
		if r.started[key] = (&started{err: err}); err == nil {
			process, err := s.Point(0).Process(r.ctx)
			r.started[key] = &started{s.Point(0), process, err}
		}
	}
	return r.started[key]
}

func (r *request) start() (*rules.Process, error) { return r.begin().process, r.begin().err }
