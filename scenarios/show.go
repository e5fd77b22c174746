package scenarios

import (
	"cmp"
	"slices"

	"go.yaml.in/yaml/v4"

	"portent/rules/core/generic"
)

// readShow reads charts and tables from one list. An entry with a kind is a chart.
func (d *Draft) readShow(w *walker, n *yaml.Node, _ string) {
	for _, item := range w.items(n) {
		if valueAt(item, "kind") != nil {
			d.Charts = append(d.Charts, w.chart(item))
		} else {
			d.Tables = append(d.Tables, w.table(item))
		}
	}
	d.NoCharts, d.NoTables = d.Charts == nil, d.Tables == nil
}

// apartFromShow refuses a list of charts or of tables in a file that has one of both.
func apartFromShow(list field, seen *[]string) field {
	return field{read: func(w *walker, n *yaml.Node, name string) {
		if *seen = append(*seen, name); len(*seen) > 1 && slices.Contains(*seen, "show") {
			w.faults.add(w.place(n).Errorf("the scenario has both %s and %s; list every chart and table under show", (*seen)[0], name))
		}
		list.read(w, n, name)
	}}
}

// chartsAfter counts the charts that the file lists below a place.
func (s *Scenario) chartsAfter(place Place) int {
	below := func(c Chart) bool { return cmp.Or(c.Place.Line-place.Line, c.Place.Column-place.Column) > 0 }
	return len(generic.Filter(s.Charts, below))
}

// shownEntries writes the charts and the tables: in one list, if a table comes before a chart.
func (s *Scenario) shownEntries() []entry {
	charts, tables := generic.Map(s.Charts, chartNode), generic.Map(s.Tables, tableNode)
	if len(tables) == 0 || s.Tables[0].ChartsAfter == 0 {
		return []entry{{"charts", orNone(s.NoCharts, charts)}, {"tables", orNone(s.NoTables, tables)}}
	}
	all := charts
	for i, t := range s.Tables {
		all = slices.Insert(all, len(all)-t.ChartsAfter, tables[i])
	}
	return []entry{{"show", blockList(all)}}
}
