package scenarios

import (
	"cmp"
	"slices"
	"strconv"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
)

// The tables that are no measure's or list's.
const (
	Headlines   = "headlines"   // the scenario's figures
	Differences = "differences" // how the variants change them
)

// The values of a table's across, besides a swept parameter's name and ByVariant.
const (
	ByFigure = "figure" // its asks, or the rows of its measure
	ByPoint  = "points" // every swept parameter, and the variants
)

// The columns and rows that a table has besides its figures, as names and drop refer to them.
const (
	ValueColumn    = "value"
	ChanceColumn   = "chance"
	OddsColumn     = "odds"
	IntervalColumn = "interval"
	OrMoreColumn   = "or more"
	MeanRow        = "mean"
)

// Odds says where a table tells a chance as "1 in N".
type Odds string

// The values of a table's odds.
const (
	OddsBeside Odds = "true" // after the percentage of a rare chance
	OddsOnly   Odds = "only" // in its place
)

// MaxDigits is the most decimals that a table may ask for.
const MaxDigits = 8

// A TableSpec is a table that a scenario asks for.
type TableSpec struct {
	Name    string   // Headlines, Differences, or a measure's or a list's
	Own     bool     // Name is instead that of a table that the script reads
	Figures []string // for Headlines and Own, the asks; nil for the scenario's own
	Columns []Text   // the only ones to show, in order; nil for all
	Title   string
	Across  string // "" for the best fit
	At      At
	Names   Names
	Drop    []string
	Digits  *int
	Odds    Odds
	AtLeast bool
	Bands   []Band
	File    string
	// ChartsAfter counts the last of the scenario's charts, which follow it in an appendix.
	ChartsAfter int
}

// Drops reports whether the table goes without what has some keys.
func (t TableSpec) Drops(keys ...string) bool {
	return slices.ContainsFunc(t.Drop, func(name string) bool { return spelling.Find(keys, name) >= 0 })
}

func (s *Scenario) resolveTables(drafts []TableDraft, measures [][]rules.Measure, faults *problems) {
	for _, d := range drafts {
		t := TableSpec{Title: d.Title.Text, Names: d.Names, Drop: generic.Map(d.Drop, Text.String), File: d.File.Text}
		t.Columns, t.ChartsAfter = d.Columns, s.chartsAfter(d.Place)
		var err error
		if t.Name, t.Own, err = s.tableName(d, measures); faults.add(err) {
			continue
		}
		for _, figure := range d.Figures {
			_, err := s.bind(figure, 0, measures[0])
			faults.add(err)
			t.Figures = append(t.Figures, figure.Text)
		}
		if t.Across = spelling.Fold(d.Across.Text); t.Across != ByFigure && t.Across != ByPoint {
			t.Across = s.chartAxis(d.Across, faults)
		}
		t.At = s.resolveAt(d.At, faults)
		for _, at := range d.At {
			if _, err := s.Kept(t.At, s.chartAxis(at.Name, faults)); !s.overridden {
				faults.add(err)
			}
		}
		t.resolveCells(d, faults)
		var measure *rules.Measure
		for _, all := range measures {
			measure = cmp.Or(measure, findMeasure(all, t.Name))
		}
		if t.AtLeast = d.AtLeast.flag("at_least", faults); t.AtLeast && (measure == nil || measure.Labels != nil) {
			faults.add(d.AtLeast.Place.Errorf("at_least is only for the table of a measure that is a number"))
		}
		t.Bands, err = readBands(d.Bands, measure)
		faults.add(err)
		s.checkTableKeys(t, d, measure, measures, faults)
		s.Tables = append(s.Tables, t)
	}
}

func (s *Scenario) tableName(d TableDraft, measures [][]rules.Measure) (name string, own bool, err error) {
	names := []string{Headlines, Differences}
	for i, v := range s.Variants {
		for _, name := range slices.Concat(generic.Map(v.Mechanic.Lists, func(l rules.List) string { return l.Name }),
			generic.Map(measures[i], func(m rules.Measure) string { return m.Name }), countsName(measures[i])) {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	results := len(names)
	names = append(names, s.ownTableNames()...)
	switch i := spelling.Find(names, cmp.Or(d.Name.Text, Headlines)); {
	case i < 0:
		return "", false, d.Name.Place.Errorf("there is no table %s%s (for the table of an ask, write {figure: ...})",
			english.Quote(d.Name.Text), spelling.Suggest(names, d.Name.Text))
	case i >= results:
		return names[i], true, nil
	case names[i] != Headlines && d.Figures != nil:
		return "", false, d.Place.Errorf("a table shows either a measure or figures; leave out table or figure")
	case names[i] == Differences && (len(s.Variants) == 1 || !s.HasPlain()) && !s.overridden:
		return "", false, d.Name.Place.Errorf("there are no differences to show, since the scenario has no variants of plain parameters")
	case names[i] == Differences && (d.Digits.Given() || d.Odds.Given()):
		return "", false, d.Place.Errorf("the table of differences takes neither digits nor odds")
	default:
		return names[i], false, nil
	}
}

func (t *TableSpec) resolveCells(d TableDraft, faults *problems) {
	if d.Digits.Given() {
		digits, err := rules.Param{Name: "digits", Kind: rules.Int, Max: MaxDigits}.Parse(d.Digits.Text)
		if t.Digits = new(int(digits.Float())); err != nil {
			faults.add(d.Digits.Place.Wrap(err))
		}
	}
	switch beside, ok := spelling.ParseBool(d.Odds.Text); {
	case beside:
		t.Odds = OddsBeside
	case spelling.Fold(d.Odds.Text) == string(OddsOnly):
		t.Odds = OddsOnly
	case !ok && d.Odds.Given():
		faults.add(d.Odds.Place.Errorf("odds is %s, but must be true, false or only", english.Quote(d.Odds.Text)))
	}
}

// checkTableKeys holds that what a table drops and renames is in it. Any whole number may be a row of a numeric one.
func (s *Scenario) checkTableKeys(t TableSpec, d TableDraft, measure *rules.Measure, measures [][]rules.Measure, faults *problems) {
	asks, numeric := t.Figures, measure != nil && measure.Labels == nil
	if asks == nil && (t.Own || t.Name == Headlines || t.Name == Differences) {
		asks = generic.Map(s.Figures(), func(f rules.Figure) string { return f.Ask })
	}
	keys := slices.Concat(s.ownHeadings(t, measure), s.rowKeys(asks, t.Name, measures), generic.Map(t.Bands, func(b Band) string { return b.Text }),
		[]string{ValueColumn, ChanceColumn, OddsColumn, IntervalColumn})
	if numeric {
		keys = append(keys, OrMoreColumn, MeanRow)
	}
	check := func(name Text, verb string, keys []string) {
		if _, err := strconv.Atoi(name.Text); err != nil || !numeric {
			faults.add(s.checkKey(name, verb, keys))
		}
	}
	for _, name := range d.Drop {
		check(name, "drop", keys)
	}
	if d.Names != nil || d.Columns != nil {
		keys = slices.Concat(keys, s.sweepKeys(), []string{t.Name, ByVariant, ByFigure})
	}
	for _, name := range d.Columns {
		check(name, "show", keys)
	}
	for _, r := range d.Names {
		if !slices.Contains(d.Columns, r.From) {
			check(r.From, "rename", keys)
		}
	}
}
