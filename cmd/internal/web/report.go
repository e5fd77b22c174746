package web

import (
	"cmp"
	"encoding/base64"
	"maps"

	"portent/reports"
	"portent/reports/chart"
	"portent/reports/chart/canvas"
	"portent/reports/chart/export"
	"portent/reports/figures"
	"portent/reports/prose"
	"portent/reports/table"
	"portent/rules/core/generic"
	"portent/scenarios"
	"portent/sim/analysis"
)

// The keys that say how charts are drawn.
const (
	keyTheme = "theme"
	keyWidth = "width"
)

// A report is a reports.Report with its charts. All of it is plain text but the charts' pictures.
type report struct {
	Paragraphs []paragraph `json:"paragraphs"`
	Tables     []grid      `json:"tables"`
	Charts     []picture   `json:"charts"`
	Solved     bool        `json:"solved"` // no point was simulated
	Spans      []span      `json:"spans,omitempty"`
	RowsFirst  bool        `json:"rows-first,omitempty"` // its tables come before its charts
	Stopped    bool        `json:"stopped,omitempty"`    // so asking again would give another answer
	Saved      edit        `json:"saved,omitempty"`      // makes the state the design that it found
	summary
}

type paragraph struct {
	Part prose.Role `json:"part"`
	Role prose.Role `json:"role"`
	Text string     `json:"text"`
}

type grid struct {
	Title   string     `json:"title"`
	Columns []column   `json:"columns"`
	Rows    [][]string `json:"rows,omitempty"`
	Notes   []string   `json:"notes,omitempty"`
}

type column struct {
	Title   string `json:"title"`
	Numeric bool   `json:"numeric"`
}

// A picture is a chart or, if it has no source, the reason.
type picture struct {
	Title  string  `json:"title"`
	Source string  `json:"source"`
	Alt    string  `json:"alt"`
	Note   string  `json:"note"`
	Width  float64 `json:"width"`
	Height float64 `json:"height"`

	Readings []action `json:"readings,omitempty"`
}

func reportView(r *request) (report, error) {
	if _, err := chartStyle(r.address); err != nil {
		return report{}, err
	}
	a, err := r.answer()
	if err != nil {
		return report{}, err
	}
	return newReport(r, a)
}

func newReport(r *request, a *analysis.Answer) (report, error) {
	style, styleErr := chartStyle(r.address)
	told, err := r.word(a)
	if err = cmp.Or(err, styleErr); err != nil {
		return report{}, err
	}
	shown := report{
		Tables: generic.Map(told.Tables, newGrid), Charts: []picture{}, Solved: a.Study != nil && a.Solved(),
		RowsFirst: leadsWithRows(a), Stopped: a.Designs != nil && a.Designs.Stopped, summary: newSummary(r, a),
	}
	if r.designing {
		shown.Spans = spans(a)
		told.Drop(prose.Span)
	}
	if a.Comparison != nil {
		told.Add(prose.Warning, untestedGoals(r.setup))
	}
	if t := a.Tuning; t != nil && len(t.Points) == 1 {
		shown.Takes = []action{playButton(r, []scenarios.Axis{t.Axis}, []int{t.Points[0].Nearest})}
	}
	if shown.Takes != nil && a.Findings == nil {
		if shown.Saved = maps.Clone(shown.Takes[0].Edit); a.Designs != nil {
			delete(shown.Saved, keyTab) // so that it has its goals
		}
	}
	shown.Paragraphs = generic.Map(told.Paragraphs(), func(s prose.Sentence) paragraph { return paragraph{s.Role.Part(), s.Role, s.Text} })
	for _, f := range chartsOf(r.address, a) {
		if r.ctx.Err() == nil {
			shown.Charts = append(shown.Charts, newPicture(r, f, style))
		}
	}
	return shown, r.ctx.Err()
}

func newGrid(t reports.ResultTable) grid {
	return grid{t.Heading(), generic.Map(t.Columns, func(c table.Column) column { return column{c.Title, c.Numeric} }), t.Printed().Rows, t.Notes}
}

func chartStyle(a address) (chart.Style, error) {
	return figures.ParseStyle(scenarios.Look{Theme: a.text(keyTheme), Width: a.text(keyWidth)})
}

func draw(f figures.Figure, style chart.Style, format canvas.Format) (*canvas.Picture, []byte, error) {
	drawn, err := f.Draw(f.Look(figures.Look{Style: style}).Style)
	if err != nil {
		return nil, nil, err
	}
	data, err := export.Encode(drawn, format)
	return drawn, data, err
}

func newPicture(r *request, f figures.Figure, style chart.Style) picture {
	drawn, data, err := draw(f, style, canvas.SVG)
	if err != nil {
		return picture{Title: f.Title, Note: r.faults(err).Error()}
	}
	return picture{f.Title, "data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(data), drawn.Alt,
		reports.Joined(" ", f.Deviation, f.Omitted), drawn.Width, drawn.Height, readingButtons(r.address, f)}
}
