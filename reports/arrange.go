package reports

import (
	"cmp"
	"slices"

	"portent/reports/table"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/scenarios"
	"portent/sim/analysis"
)

// sides gives the dimensions that the table keeps several values of, and the sum of those that it keeps one of.
func (l layout) sides() (free []Dimension, held Stop) {
	s, plain := l.Scenario, l.Scenario.Variants[0].Title()
	if l.inWords() {
		plain = PlainName(s)
	}
	for _, d := range Dimensions(s, l.spec.At, l.spec.Names, plain) { // what an override has taken away is passed over
		if d.Axis == nil {
			d.Stops = slices.DeleteFunc(d.Stops, func(at Stop) bool { return !l.shows(s.VariantOf(at.Offset)) })
		}
		if len(d.Stops) != 1 || !l.inWords() { // a screen's table has no caption to name a lone value
			free = append(free, d)
			continue
		}
		only := d.Stops[0]
		held.Offset += only.Offset
		if d.Axis != nil || only.Name != s.Variants[0].Title() || !s.HasPlain() { // that goes without saying
			held.Name = Joined(", ", held.Name, only.Name)
		}
	}
	return free, held
}

func (l layout) shows(v *scenarios.Variant) bool {
	return !l.spec.Drops(v.Label()) && (l.variants == nil || slices.Contains(l.variants, v))
}

// lineSide lets lines run down a table or across it, as a dimension of the points does.
func lineSide(title string, lines []line) Dimension {
	s := Dimension{Name: scenarios.ByFigure, Title: title}
	for i, one := range lines {
		s.Stops = append(s.Stops, Stop{Label: one.title, Name: one.title, keys: one.keys, line: i})
	}
	return s
}

// part takes the side of some name from the others.
func part(sides []Dimension, name string) (named, others []Dimension) {
	if i := slices.IndexFunc(sides, func(s Dimension) bool { return s.Name == name }); i >= 0 {
		return sides[i : i+1 : i+1], slices.Delete(slices.Clone(sides), i, i+1)
	}
	return nil, sides
}

// cross gives a row for each combination of the sides that run down, and a column for each of those across.
func (l layout) cross(down, across []Dimension, lines []line) ResultTable {
	var t ResultTable
	for _, s := range down {
		usual := s.Title
		if s.Name == scenarios.ByVariant && !l.inWords() {
			usual = l.Either("Variant", "Which")
		}
		t.addKeyed(table.Column{Title: l.spec.Names.Of(usual, s.Name)}, l.sideKeys(s)...)
	}
	rows, last := Product(down), len(across)-1
	t.Rows = generic.Map(rows, func(at Stop) []Cell { return TextCells(at.labels...) })
	_, held := l.sides()
	for _, c := range Product(across) {
		keys := slices.Concat(c.keys, generic.Map(across, func(d Dimension) string { return d.Name }), []string{scenarios.ChanceColumn})
		if len(lines) == 1 {
			keys = append(keys, lines[0].keys...)
		}
		t.addKeyed(table.Column{Title: c.Name, Numeric: true, Group: Joined(": ", c.Group, across[last].Title), Short: c.labels[last]}, keys...)
		cells := l.column(generic.Map(rows, func(at Stop) source { return source{lines[at.line+c.line], held.Offset + at.Offset + c.Offset} }))
		for i, cell := range cells {
			t.Rows[i] = append(t.Rows[i], cell)
		}
	}
	return t
}

// sideKeys lists the names of the column of a side's labels. That of a measure's rows goes by the measure's name too.
func (l layout) sideKeys(s Dimension) []string {
	if s.Name == scenarios.ByFigure {
		return []string{s.Name, l.spec.Name.Text}
	}
	return []string{s.Name, s.Title}
}

// figures lays out lines that are asks. Two swept parameters make a grid for each.
func (l layout) figures(name string, lines []line) []ResultTable {
	const fewColumns = 8
	free, _ := l.sides()
	if len(lines) == 0 || Size(free...) == 0 {
		return nil
	}
	if !l.inWords() {
		free = variantsFirst(free)
	}
	all := lineSide("", lines)
	across, down := part(free, cmp.Or(l.spec.Across.Text, l.bestAcross(free)))
	var t ResultTable
	switch {
	case free == nil:
		t = l.single("Figure", scenarios.ValueColumn, lines)
	case l.spec.Across.Text == scenarios.ByPoint || across != nil && len(down) == 0:
		t = l.cross([]Dimension{all}, free, lines)
	case across == nil:
		t = l.cross(free, []Dimension{all}, lines)
	case l.spec.Columns != nil, len(lines) > 1 && Size(all, across[0]) <= fewColumns && (l.spec.Name.Given() || len(l.Scenario.Axes) < 2):
		t = l.cross(down, []Dimension{all, across[0]}, lines)
	default:
		return l.grids(name, down, across, lines)
	}
	subject := "The chief figures"
	if len(lines) <= 3 {
		subject = english.Join(generic.Map(lines, func(one line) string { return one.title }), "and")
	}
	t.Name, t.Title = name, l.spec.Title.Text
	if l.inWords() {
		t = l.caption(t, subject)
	}
	return []ResultTable{t}
}

// grids gives a table for each line. Unless the author lists it, what never happens is left out of a book, and is one
// row on a screen.
func (l layout) grids(name string, down, across []Dimension, lines []line) (tables []ResultTable) {
	for _, one := range lines {
		t := l.caption(l.cross(down, across, []line{one}), one.title)
		if l.spec.Title.Given() && (len(lines) > 1 || !l.spec.Name.Given()) {
			t.Title += ": " + one.title
		}
		switch {
		case l.spec.Name.Given():
		case l.Book && l.neverHappens(one):
			continue
		case l.neverHappens(one):
			t = NewTable("", []string{""}, one.title)
			t.AddRow([]string{l.Either("At every point", "In every case")}, l.cell(one, 0))
		}
		t.Name = name
		if len(lines) > 1 || !l.spec.Name.Given() {
			t.Name += "-" + one.title
		}
		tables = append(tables, t)
	}
	return tables
}

func variantsFirst(sides []Dimension) []Dimension {
	return slices.Concat(part(sides, scenarios.ByVariant))
}

// Spread lays out series of a study's points as a screen shows its figures.
func Spread(st *analysis.Study, name string, series ...Series) []ResultTable {
	return layout{Study: st}.figures(name, generic.Map(series, Series.line))
}

// ByPoint gives a row for each point of some variants, or of all if nil, and a column for each series.
func ByPoint(st *analysis.Study, name string, variants []*scenarios.Variant, series ...Series) ResultTable {
	l, lines := layout{Study: st, variants: variants}, generic.Map(series, Series.line)
	free, _ := l.sides()
	t := l.cross(variantsFirst(free), []Dimension{lineSide("", lines)}, lines)
	t.Name = name
	return t
}

// bestAcross names the side to run across a table of figures: in a book a few variants, or else a second swept parameter.
func (l layout) bestAcross(free []Dimension) string {
	const fewVariants = 4
	variants, axes := part(free, scenarios.ByVariant)
	switch {
	case l.inWords() && variants != nil && (Size(variants...) <= fewVariants || len(axes) == 1 && Size(variants...) <= fewPoints):
		return scenarios.ByVariant
	case l.Book && len(free) == 1 && Size(free...) <= fewPoints && l.hasBreakdown(): // it faces as those do
		return free[0].Name
	case len(axes) < 2:
		return scenarios.ByFigure
	}
	return Across(axes...)
}

// Across names the one of some swept parameters, in the sweep's order, that runs across a grid: in a table and in a heat map alike.
func Across(axes ...Dimension) string {
	for _, s := range slices.Backward(axes) {
		if Size(s) <= fewPoints {
			return s.Name
		}
	}
	return slices.MinFunc(axes, func(a, b Dimension) int { return Size(a) - Size(b) }).Name
}

// hasBreakdown reports whether the scenario may have a table of a measure or a list, and picks no columns of figures.
func (l layout) hasBreakdown() bool {
	ofMeasure := func(t scenarios.TableSpec) bool {
		return !t.Own && t.Name.Text != Headlines && t.Name.Text != scenarios.Differences
	}
	return l.spec.Columns == nil && (l.Scenario.Tables == nil || slices.ContainsFunc(l.Scenario.Tables, ofMeasure))
}

// breakdown gives lines of chances down the side and points across, or the other way about if the points are many.
func (l layout) breakdown(heading string, lines []line) ResultTable {
	free, _ := l.sides()
	all := []Dimension{lineSide(heading, lines)}
	if l.Book && !l.spec.Across.Given() && len(free) > 1 && !l.hasUserTable() { // it faces as the table of figures does
		l.spec.Across.Text = l.bestAcross(free)
	}
	across, down := part(free, l.spec.Across.Text)
	switch {
	case free == nil:
		return l.single(heading, scenarios.ChanceColumn, lines)
	case across != nil:
		return l.cross(slices.Concat(down, all), across, lines)
	case l.spec.Across.Text == scenarios.ByFigure || !l.spec.Across.Given() && Size(free...) > max(fewPoints, len(lines)) && (!l.Book || !l.hasUserTable()):
		return l.cross(variantsFirst(free), all, lines)
	}
	return l.cross(all, free, lines)
}

// caption gives a table the author's title, or else one that says what it shows and where.
func (l layout) caption(t ResultTable, subject string) ResultTable {
	free, held := l.sides()
	t.Title = cmp.Or(l.spec.Title.Text, Joined("; ", subject+By(free...), held.Name))
	return t
}
