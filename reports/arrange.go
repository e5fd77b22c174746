package reports

import (
	"cmp"
	"slices"

	"portent/reports/table"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/scenarios"
)

// A side is what runs down a table or across it: a dimension of the points, or the lines.
type side struct {
	name, title string
	places      []place
}

// A place is a row or a column. A cell's point and line are the sums of those of its places.
type place struct {
	Stop
	line int
}

// sides gives the dimensions that the table keeps several values of, and the sum of those that it keeps one of.
func (l layout) sides() (free []side, held Stop) {
	s, plain := l.Scenario, l.Scenario.Variants[0].Label()
	if l.inWords() {
		plain = PlainName(s)
	}
	all := Dimensions(s, l.spec.At, l.spec.Names, plain) // what an override has taken away is passed over
	for _, d := range all {
		one := side{name: d.Name, title: d.Title}
		for _, stop := range d.Stops {
			if d.Axis != nil || !l.spec.Drops(s.Variants[stop.Offset/s.Grid()].Label()) {
				one.places = append(one.places, place{Stop: stop})
			}
		}
		if len(one.places) == 1 {
			only := one.places[0]
			if held.Offset += only.Offset; d.Axis != nil || only.Name != scenarios.Plain { // that goes without saying
				held.Name = Joined(", ", held.Name, only.Name)
			}
		} else {
			free = append(free, one)
		}
	}
	return free, held
}

func lineSide(title string, lines []line) side {
	s := side{name: scenarios.ByFigure, title: title}
	for i, one := range lines {
		s.places = append(s.places, place{Stop{Label: one.title, Name: one.title}, i})
	}
	return s
}

// size counts the combinations of some sides' places.
func size(sides ...side) int {
	n := 1
	for _, s := range sides {
		n *= len(s.places)
	}
	return n
}

// combinations gives each way to take a place from every side, the last changing fastest.
func combinations(sides []side) [][]place {
	all := [][]place{nil}
	for _, s := range sides {
		var longer [][]place
		for _, start := range all {
			for _, p := range s.places {
				longer = append(longer, append(slices.Clip(start), p))
			}
		}
		all = longer
	}
	return all
}

// part takes the side of some name from the others.
func part(sides []side, name string) (named, others []side) {
	if i := slices.IndexFunc(sides, func(s side) bool { return s.name == name }); i >= 0 {
		return sides[i : i+1 : i+1], slices.Delete(slices.Clone(sides), i, i+1)
	}
	return nil, sides
}

// cross gives a row for each combination of the sides that run down, and a column for each of those across.
func (l layout) cross(down, across []side, lines []line) table.Table {
	var t table.Table
	for _, s := range down {
		usual := s.title
		if s.name == scenarios.ByVariant && !l.inWords() {
			usual = "Variant"
		}
		t.Columns = append(t.Columns, table.Column{Title: l.spec.Names.Of(usual, s.name)})
	}
	columns, last := combinations(across), len(across)-1
	for _, places := range columns {
		names := generic.Map(places, func(p place) string { return p.Name })
		group := Joined(": ", Joined(", ", names[:last]...), across[last].title)
		t.Columns = append(t.Columns, table.Column{Title: Joined(", ", names...), Numeric: true, Group: group, Short: places[last].Label})
	}
	_, held := l.sides()
	for _, places := range combinations(down) {
		row := generic.Map(places, func(p place) string { return p.Label })
		for _, column := range columns {
			point, line := held.Offset, 0
			for _, p := range slices.Concat(places, column) {
				point, line = point+p.Offset, line+p.line
			}
			row = append(row, l.cell(lines[line], point))
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

// figures lays out lines that are asks. Variants stand side by side, and two swept parameters make a grid.
func (l layout) figures(name string, lines []line) []Table {
	const fewColumns = 8
	free, _ := l.sides()
	all := lineSide("", lines)
	titled := func(name, title string, t table.Table) Table { return Table{name, l.caption(t, title)} }
	title := "The chief figures"
	if len(lines) <= 3 {
		title = english.Join(generic.Map(lines, func(one line) string { return one.title }), "and")
	}
	across, down := part(free, cmp.Or(l.spec.Across, l.bestAcross(free)))
	switch {
	case len(lines) == 0 || size(free...) == 0:
		return nil
	case free == nil:
		return []Table{titled(name, title, l.single("Figure", scenarios.ValueColumn, lines))}
	case l.spec.Across == scenarios.ByPoint || across != nil && len(down) == 0:
		return []Table{titled(name, title, l.cross([]side{all}, free, lines))}
	case across == nil:
		return []Table{titled(name, title, l.cross(free, []side{all}, lines))}
	case len(lines) > 1 && size(all, across[0]) <= fewColumns && (l.spec.Name != "" || len(l.Scenario.Axes) < 2):
		return []Table{titled(name, title, l.cross(down, []side{all, across[0]}, lines))}
	}
	var tables []Table
	for _, one := range lines {
		if l.spec.Name == "" && l.neverHappens(one) {
			continue
		}
		t := titled(name, one.title, l.cross(down, across, []line{one}))
		if len(lines) > 1 || l.spec.Name == "" {
			t.Name += "-" + one.title
		}
		if len(lines) > 1 && l.spec.Title != "" {
			t.Title += ": " + one.title
		}
		tables = append(tables, t)
	}
	return tables
}

// bestAcross names the side to run across a table of figures: a few variants, or else a second swept parameter.
func (l layout) bestAcross(free []side) string {
	const fewVariants = 4
	variants, axes := part(free, scenarios.ByVariant)
	switch {
	case variants != nil && (size(variants...) <= fewVariants || len(axes) == 1 && size(variants...) <= fewPoints):
		return scenarios.ByVariant
	case len(axes) < 2:
		return scenarios.ByFigure
	}
	for _, s := range slices.Backward(axes) {
		if size(s) <= fewPoints {
			return s.name
		}
	}
	return slices.MinFunc(axes, func(a, b side) int { return size(a) - size(b) }).name
}

// breakdown gives lines of chances down the side and points across, or the other way about if the points are many.
func (l layout) breakdown(heading string, lines []line) table.Table {
	free, _ := l.sides()
	all := []side{lineSide(heading, lines)}
	across, down := part(free, l.spec.Across)
	switch {
	case free == nil:
		return l.single(heading, scenarios.ChanceColumn, lines)
	case across != nil:
		return l.cross(slices.Concat(down, all), across, lines)
	case l.spec.Across == scenarios.ByFigure || l.spec.Across == "" && size(free...) > max(fewPoints, len(lines)):
		variants, axes := part(free, scenarios.ByVariant)
		return l.cross(slices.Concat(variants, axes), all, lines)
	}
	return l.cross(all, free, lines)
}

// caption gives a table the author's title, or else one that says what it shows and where.
func (l layout) caption(t table.Table, subject string) table.Table {
	free, held := l.sides()
	t.Title = cmp.Or(l.spec.Title, Joined("; ", subject+By(generic.Map(free, func(s side) string { return s.title })...), held.Name))
	return t
}
