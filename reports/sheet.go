package reports

import (
	"io"
	"slices"
	"strconv"

	"portent/reports/table"
	"portent/rules"
	"portent/rules/core/ask"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
	"portent/scenarios"
	"portent/sim"
	"portent/sim/analysis"
)

// WriteSheet writes studies as one table in CSV or TSV, in full precision: a row for each figure, and for each value of
// each measure, at each point. The last columns are the parameters that were given or swept, and the rulings.
func WriteSheet(w io.Writer, f table.Format, studies ...*analysis.Study) error {
	header := []string{"scenario", "variant", "mechanic", "figure", "of", "kind", "value", "low", "high", "status", "engine", "trials", "seed", "version"}
	plays := slices.ContainsFunc(studies, func(st *analysis.Study) bool { return st.Scenario.PlaysBest() })
	if plays {
		header = append(header, "play")
	}
	params := sheetParams(studies)
	for _, name := range params {
		for slices.Contains(header, name) {
			name += " (parameter)"
		}
		header = append(header, name)
	}
	if _, err := io.WriteString(w, table.Records(f, header)); err != nil {
		return err
	}
	for _, st := range studies {
		for i := range st.Results {
			if _, err := io.WriteString(w, table.Records(f, sheetRows(st, i, plays, params)...)); err != nil {
				return err
			}
		}
	}
	return nil
}

func sheetParams(studies []*analysis.Study) []string {
	var swept, given []rules.Param
	for _, st := range studies {
		swept = append(swept, generic.Map(st.Scenario.Axes, func(a scenarios.Axis) rules.Param { return a.Param })...)
		for _, v := range st.Scenario.Variants {
			wanted := func(p rules.Param) bool { return v.Given.Has(p.Name) || p.Source == rules.Ruling }
			given = append(given, generic.Filter(v.Params, wanted)...)
		}
	}
	single := generic.Filter(append(swept, given...), func(p rules.Param) bool { return p.Kind != rules.Rows })
	return generic.Unique(rules.ParamNames(single))
}

func sheetRows(st *analysis.Study, point int, plays bool, params []string) [][]string {
	s, r := st.Scenario, st.Results[point]
	p := s.Point(point)
	values := p.Values()
	head := []string{s.Title, p.Variant.Name, p.Variant.Mechanic.Name}
	engine := EngineName(r.Engine)
	if r.Engine == sim.Direct {
		engine = string(scenarios.Direct)
	}
	tail := []string{engine, Full(float64(r.Trials)), strconv.FormatUint(s.Seed, 10), Version}
	if plays {
		tail = append(tail, r.Play.String())
	}
	tail = append(tail, generic.Map(params, func(name string) string { return values[name].String() })...)
	var rows [][]string
	add := func(figure, of string, e sim.Estimate) {
		rows = append(rows, slices.Concat(head, []string{figure, of, KindName(e.Kind), Full(e.Value), Full(e.Low), Full(e.High), StatusName(e.Status)}, tail))
	}
	for _, f := range st.Figures {
		if e, ok := r.Answer(f.Ask); ok {
			add(f.Ask, "", e)
		}
	}
	for _, list := range p.Variant.Mechanic.Lists {
		for _, f := range list.Rows {
			if e, ok := r.Answer(f.Ask); ok {
				add(f.Title, list.Name, e)
			}
		}
	}
	for _, d := range r.Measures {
		// Written as asks, labels such as 5-6 are safe from a spreadsheet's turning them into dates.
		for _, i := range d.Shown() {
			if d.Standing != nil {
				add(d.Name+"."+spelling.Fold(d.Labels[i].Name)+" >= 1", d.Name, d.Chance(i))
			} else {
				add(d.Name+" == "+d.Labels[i].Name, d.Name, d.Chance(i))
			}
		}
		if d.Labels == nil {
			add("mean("+d.Name+")", d.Name, d.Mean())
			for _, b := range d.Bins {
				add(d.Name+" == "+Full(b.Value), d.Name, d.Chance(int(b.Value)))
			}
		}
	}
	return rows
}

// StatusName names a status in JSON and CSV. It is "" for a plain estimate.
func StatusName(s sim.Status) string {
	return [...]string{
		"", "impossible", "certain", "never seen", "always seen", "unvaried", "unreliable", "undefined", "unsettled",
		"impossible or too rare", "all but certain",
	}[s]
}

// EngineName names an engine in JSON and CSV, where direct simulation is simulation too.
func EngineName(e sim.Engine) string {
	if e == sim.Exact {
		return "exact"
	}
	return "simulate"
}

// KindName names a kind of ask in JSON and CSV.
func KindName(k ask.Kind) string { return [...]string{"chance", "mean", "percentile"}[k] }
