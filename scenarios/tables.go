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

// Drops reports whether the table goes without what has some keys.
func (t TableSpec) Drops(keys ...string) bool {
	return slices.ContainsFunc(t.Drop, func(name Text) bool { return spelling.Find(keys, name.Text) >= 0 })
}

func (s *Scenario) resolveTables(written []TableSpec, faults *problems) {
	for _, t := range written {
		var err error
		if t.Name.Text, t.Own, err = s.tableName(t); faults.add(err) {
			continue
		}
		for _, figure := range t.Figures {
			_, err := s.bind(figure, 0)
			faults.add(err)
		}
		across := spelling.Fold(t.Across.Text)
		if across != ByFigure && across != ByPoint {
			across = s.chartAxis(t.Across, faults)
		}
		t.Across.Text, t.At, t.ChartsAfter = across, s.resolveAt(t.At, faults), s.chartsAfter(t.Place)
		for _, at := range t.At {
			if _, err := s.Kept(t.At, at.Name.Text); !s.overridden {
				faults.add(err)
			}
		}
		t.resolveCells(faults)
		measure := cmp.Or(generic.Map(s.Variants, func(v *Variant) *rules.Measure { return v.measure(t.Name.Text) })...)
		readFlag(&t.AtLeast, "at_least", faults)
		if !t.AtLeast.Value { // which goes without saying
			t.AtLeast.Text = Text{}
		} else if measure == nil || measure.Labels != nil {
			faults.add(t.AtLeast.Place.Errorf("at_least is only for the table of a measure that is a number"))
		}
		t.Bands, err = readBands(t.Bands, measure)
		faults.add(err)
		s.checkTableKeys(t, measure, faults)
		s.Tables = append(s.Tables, t)
	}
}

func (s *Scenario) tableName(t TableSpec) (name string, own bool, err error) {
	names := []string{Headlines, Differences}
	for _, v := range s.Variants {
		lists := generic.Map(v.Mechanic.Lists, func(l rules.List) string { return l.Name })
		names = generic.Unique(slices.Concat(names, lists, MeasureNames(v.measures), countsName(v.measures)))
	}
	results := len(names)
	names = append(names, s.ownTableNames()...)
	switch i := spelling.Find(names, cmp.Or(t.Name.Text, Headlines)); {
	case i < 0:
		return "", false, t.Name.Place.Errorf("there is no table %s%s (for the table of an ask, write {figure: ...})",
			english.Quote(t.Name.Text), spelling.Suggest(names, t.Name.Text))
	case i >= results:
		return names[i], true, nil
	case names[i] != Headlines && t.Figures != nil:
		return "", false, t.Place.Errorf("a table shows either a measure or figures; leave out table or figure")
	case names[i] == Differences && (len(s.Variants) == 1 || !s.HasPlain()) && !s.overridden:
		return "", false, t.Name.Place.Errorf("there are no differences to show, since the scenario has no variants of plain parameters")
	case names[i] == Differences && (t.Digits.Given() || t.Odds.Given()):
		return "", false, t.Place.Errorf("the table of differences takes neither digits nor odds")
	default:
		return names[i], false, nil
	}
}

func (t *TableSpec) resolveCells(faults *problems) {
	if t.Digits.Given() {
		digits, err := rules.Param{Name: "digits", Kind: rules.Int, Max: MaxDigits}.Parse(t.Digits.String())
		if err != nil {
			faults.add(t.Digits.Place.Wrap(err))
		}
		t.Digits.set(new(int(digits.Float())), digits.String())
	}
	var odds Odds
	switch beside, ok := spelling.ParseBool(t.Odds.String()); {
	case beside:
		odds = OddsBeside
	case spelling.Fold(t.Odds.String()) == string(OddsOnly):
		odds = OddsOnly
	case !ok && t.Odds.Given():
		faults.add(t.Odds.Place.Errorf("odds is %s, but must be true, false or only", english.Quote(t.Odds.String())))
	}
	t.Odds.set(odds, string(odds))
}

// checkTableKeys holds that what a table drops and renames is in it. Any whole number may be a row of a numeric one.
func (s *Scenario) checkTableKeys(t TableSpec, measure *rules.Measure, faults *problems) {
	asks, numeric := Strings(t.Figures), measure != nil && measure.Labels == nil
	if t.Figures == nil && (t.Own || t.Name.Text == Headlines || t.Name.Text == Differences) {
		asks = generic.Map(s.Figures(), func(f rules.Figure) string { return f.Ask })
	}
	keys := slices.Concat(s.ownHeadings(t, measure), s.rowKeys(asks, t.Name.Text), generic.Map(t.Bands, Band.String),
		[]string{ValueColumn, ChanceColumn, OddsColumn, IntervalColumn})
	if numeric {
		keys = append(keys, OrMoreColumn, MeanRow)
	}
	check := func(name Text, verb string, keys []string) {
		if _, err := strconv.Atoi(name.Text); err != nil || !numeric {
			faults.add(s.checkKey(name, verb, keys))
		}
	}
	for _, name := range t.Drop {
		check(name, "drop", keys)
	}
	if t.Names != nil || t.Columns != nil {
		keys = slices.Concat(keys, s.sweepKeys(), []string{t.Name.Text, ByVariant, ByFigure})
	}
	for _, name := range t.Columns {
		check(name, "show", keys)
	}
	for _, r := range t.Names {
		if !slices.Contains(t.Columns, r.From) {
			check(r.From, "rename", keys)
		}
	}
}
