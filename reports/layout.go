package reports

import (
	"cmp"
	"slices"

	"portent/rules"
	"portent/rules/core/ask"
	"portent/rules/core/generic"
	"portent/scenarios"
	"portent/sim/analysis"
)

// A layout makes the tables of one study.
type layout struct {
	*analysis.Study
	Options
	spec     scenarios.TableSpec  // how the author wants one; the zero value if the scenario does not list it
	variants []*scenarios.Variant // those that it shows; nil for all
	reading  Reading
}

// inWords reports whether a table is for readers who have no scenario before them.
func (l layout) inWords() bool { return l.Book || l.spec.Name.Given() }

// A section is one or more tables that a name picks.
type section struct {
	name   string
	usual  bool                // it is shown when none is picked
	spec   scenarios.TableSpec // the zero value unless the scenario lists it
	tables func(l layout, whole bool) []ResultTable
}

func (s section) listed() bool { return s.spec.Name.Given() }

// shown makes a section's tables, as its author has arranged them.
func (l layout) shown(s section, whole bool) (tables []ResultTable, err error) {
	l.spec = s.spec
	tables = s.tables(l, whole || s.listed())
	for i, t := range tables {
		t.ChartsAfter = s.spec.ChartsAfter
		if tables[i], err = l.picked(t); err != nil {
			return nil, err
		}
	}
	return tables, nil
}

// fewPoints is the most points that stand side by side as columns.
const fewPoints = 10

// sections lists the tables that the scenario lists, and then the others.
func (l layout) sections() []section {
	var all []section
	others, chosen := l.ownSections(), l.Scenario.Tables != nil || l.Scenario.NoTables
	for _, spec := range l.Scenario.Tables {
		listed := section{name: cmp.Or(spec.File.Text, spec.Name.Text), usual: true, spec: spec}
		if spec.Own {
			listed.tables = layout.scriptTable
		} else if i := slices.IndexFunc(others, func(s section) bool { return s.name == spec.Name.Text }); i >= 0 {
			listed.tables = others[i].tables
		} else {
			continue
		}
		all = append(all, listed)
	}
	for _, s := range others {
		s.usual = s.usual && !chosen
		all = append(all, s)
	}
	return all
}

// ownSections lists the figures, the variants' differences, and then the lists and measures, those that are drawn first.
func (l layout) ownSections() []section {
	s := l.Scenario
	all := []section{{name: Headlines, usual: len(s.Asks) > 0 || s.Size() > 1 && !l.Book || !l.hasUserTable(), tables: layout.headlines}}
	if len(s.Variants) > 1 && s.HasPlain() {
		all = append(all, section{name: scenarios.Differences, tables: layout.differences})
	}
	add := func(name string, usual bool) {
		usual = usual && (!l.Glance || len(s.Asks) == 0)
		if slices.ContainsFunc(all, func(s section) bool { return s.name == name }) {
			return
		}
		if list := FindList(s, name); list != nil {
			all = append(all, section{name: name, usual: usual, tables: func(l layout, _ bool) []ResultTable { return l.list(*list) }})
		} else if found := distributions(l.Results, name); found != nil {
			usual = usual && (!l.Book || !constant(found))
			all = append(all, section{name: name, usual: usual, tables: func(l layout, whole bool) []ResultTable { return l.measure(name, whole) }})
			if s.Size() > 1 && l.isTotal(name) {
				usual = usual && (l.Glance || l.RareAsOdds)
				all = append(all, readAs(name, name+atLeastEnding, OrMore, usual), readAs(name, name+atMostEnding, OrLess, usual))
			}
		}
	}
	for _, c := range s.Charts {
		if !c.OfAsks() {
			add(c.Figure(), s.Size() <= fewPoints)
		}
	}
	for _, c := range s.Mechanic().Charts {
		if c.Kind != rules.Curve && c.Kind != rules.HeatMap {
			add(c.Figure, (s.Size() <= fewPoints || l.Book && l.hasUserTable()) && len(s.Charts) == 0)
		}
	}
	for _, v := range s.Variants {
		for _, list := range v.Mechanic.Lists {
			add(list.Name, false)
		}
	}
	for _, r := range l.Results {
		for _, d := range r.Measures {
			add(d.Name, false)
		}
	}
	return all
}

// readAs is a section that gives a measure's table in another reading.
func readAs(measure, name string, as Reading, usual bool) section {
	return section{name: name, usual: usual, tables: func(l layout, whole bool) []ResultTable {
		l.reading = as
		return l.measure(measure, whole)
	}}
}

// FindList finds a list of any of a scenario's mechanics, or returns nil.
func FindList(s *scenarios.Scenario, name string) *rules.List {
	for _, v := range s.Variants {
		if list := v.Mechanic.List(name); list != nil {
			return list
		}
	}
	return nil
}

func (l layout) headlines(bool) []ResultTable {
	return l.figures(cmp.Or(l.spec.File.Text, Headlines), l.askedLines())
}

// askedLines gives the table's own figures, or else the scenario's.
func (l layout) askedLines() []line {
	figures := l.Figures
	if l.spec.Figures != nil {
		figures = generic.Map(l.spec.Figures, func(t scenarios.Text) rules.Figure { return rules.Figure{Title: t.Text, Ask: t.Text} })
	}
	return l.answers(figures)
}

func (l layout) differences(bool) []ResultTable {
	var lines []line
	noisy, chances := false, false
	for _, one := range l.answers(l.Figures) {
		text, compared := one.keys[0], false
		for i := range l.Results {
			c, ok := l.Change(i, text)
			compared, noisy, chances = compared || ok, noisy || c.Noise, chances || ok && c.Kind == ask.Chance
		}
		if one.cell = func(i int) Cell { return l.change(i, text) }; compared {
			lines = append(lines, one)
		}
	}
	l.variants = l.Scenario.Variants[1:]
	l.spec.Title.Text = cmp.Or(l.spec.Title.Text, l.Either("Change from the plain parameters", "Changes"))
	l.Book = false // unless the author lists it, it is laid out as on a screen
	tables := l.figures(cmp.Or(l.spec.File.Text, scenarios.Differences), lines)
	for i := range tables {
		if chances && !l.Full {
			tables[i].Notes = append(tables[i].Notes, "Changes in chances are in percentage points.")
		}
		if noisy && !l.Full {
			tables[i].Notes = append(tables[i].Notes, "A change in (brackets) may be noise, allowing for how many are compared; ± is its 95% interval.")
		}
	}
	return tables
}

func (l layout) change(point int, text string) Cell {
	c, ok := l.Change(point, text)
	if !ok {
		return Cell{}
	}
	cell := l.ChangeCell(c.Estimate)
	if c.Noise && !l.Full {
		cell.Text = "(" + cell.Text + ")"
	}
	return cell
}

func (l layout) list(list rules.List) []ResultTable {
	return l.finish(list.Name, list.Title, l.breakdown("", l.answers(list.Rows)))
}

// finish gives a breakdown its name and, unless that stands over its rows already, its title. An empty one gives none.
func (l layout) finish(name, title string, t ResultTable) []ResultTable {
	switch {
	case len(t.Rows) == 0 || !t.Columns[len(t.Columns)-1].Numeric:
		return nil
	case l.inWords():
		t = l.caption(t, title)
	case t.Columns[0].Title != title:
		t.Title = title
	}
	t.Name = cmp.Or(l.spec.File.Text, name)
	return []ResultTable{t}
}
