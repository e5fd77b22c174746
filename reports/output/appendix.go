package output

import (
	"cmp"
	"context"
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"portent/reports"
	"portent/reports/answers"
	"portent/reports/appendix"
	"portent/reports/chart"
	"portent/reports/chart/canvas"
	"portent/reports/figures"
	"portent/reports/filenames"
	"portent/reports/prose"
	"portent/reports/table"
	"portent/rules"
	"portent/rules/core/english"
	"portent/scenarios"
	"portent/sim/analysis"
)

// appendixName is that of the document, without its ending, and of the folder of its pictures.
const appendixName = "appendix"

func (o Output) hasAppendix() bool { return slices.Contains(appendix.Formats, o.Format) }

func (o Output) checkAppendix(s *scenarios.Scenario) error {
	var faults []error
	for _, c := range s.Charts {
		style, err := figures.ParseStyle(c.Look)
		if err != nil { // figures.Check tells of it
			continue
		}
		if style.Height > appendix.Tallest && cmp.Or(style.Width, o.Look.Width) == cmp.Or(o.Look.Width, style.Width) {
			faults = append(faults, c.Height.Place.Errorf("height is %s, but a page of an appendix has room for %d mm", c.Height, appendix.Tallest))
		}
		if o.Format == table.Markdown && cmp.Or(o.Look.Width, style.Width) > chart.PageWidth {
			faults = append(faults, c.Width.Place.Wrap(errTooWide))
		}
	}
	if o.Format == table.Markdown && o.Look.Width > chart.PageWidth {
		return errTooWide
	}
	return errors.Join(faults...)
}

var errTooWide = rules.Errorf("the width is more than the %d mm of a Homebrewery page; use column or page", chart.PageWidth)

// Appendix makes only the document, in the output's format, and its pictures.
func (o Output) Appendix(ctx context.Context, all []*analysis.Answer, add Add) error {
	charts := chartsOf(all, figures.Options{Captioned: true})
	doc := appendix.Document{Width: o.Look.Width}
	if doc.Width == 0 {
		doc.Width = chart.ColumnWidth
		for _, f := range slices.Concat(charts...) {
			doc.Width = max(doc.Width, f.OwnWidth())
		}
	}
	var tables []reports.ResultTable
	chartLabels, tableLabels := filenames.Names{}, filenames.Names{}
	for i, id := range folders(all) {
		report, text, err := o.bookReport(all[i])
		if err != nil {
			return err
		}
		section := appendix.Section{Label: id, Title: report.Title, Prose: text}
		if all[i].Command != analysis.Run { // its figures are not those of its study
			doc.Note = slices.Concat(doc.Note, report.Texts(prose.Assumption, prose.Method))
		}
		for _, f := range charts[i] {
			c, err := o.appendixChart(f, doc.Width, chartLabels.Take(id+" "+f.Name), add)
			if err = cmp.Or(ctx.Err(), err); err != nil {
				return err
			}
			section.Charts = append(section.Charts, c)
		}
		for _, t := range report.Tables {
			labelled := appendix.LabelledTable{Label: tableLabels.Take(id + " " + t.Name), Table: t.Printed()}
			for _, f := range charts[i] {
				labelled.ChartsAfter += rules.Count(t.ChartsAfter > 0 && f.Entry >= len(all[i].Scenario.Charts)-t.ChartsAfter)
			}
			section.Tables = append(section.Tables, labelled)
		}
		doc.Sections, tables = append(doc.Sections, section), append(tables, report.Tables...)
	}
	if doc.Note == nil {
		doc.Note = appendix.Note(studies(all), tables, published(all...))
	} else if credits := appendix.Credits(published(all...)); credits != "" {
		doc.Note = append(doc.Note, credits)
	}
	var text strings.Builder
	if err := doc.WriteAs(&text, o.Format); err != nil {
		return err
	}
	if o.Format == table.LaTeX {
		o.warnOfLaTeX(text.String())
	}
	return add(appendixName+o.Format.Ext(), func(w io.Writer) error { _, err := io.WriteString(w, text.String()); return err })
}

// bookReport gives an answer's report, and the paragraphs that open its section.
func (o Output) bookReport(a *analysis.Answer) (*reports.Report, []string, error) {
	if a.Command != analysis.Run {
		report, err := answers.Report(a, reports.Options{Tables: o.Tables})
		if err != nil {
			return nil, nil, err
		}
		for i, t := range report.Tables {
			report.Tables[i].Title = t.Heading()
		}
		return report, report.Texts(prose.Setting, prose.Finding), nil
	}
	report, err := reports.Of(a.Study, reports.Options{Tables: o.Tables, Book: true})
	if err != nil {
		return nil, nil, err
	}
	report.Title = reports.BookTitle(a.Study)
	text := report.Texts(prose.Author)
	if len(text) == 0 { // nothing else would say what was played
		text = reports.BookSetting(a.Study, len(published(a)) > 0)
	}
	return report, text, nil
}

// published lists the answers' games that a book must credit.
func published(all ...*analysis.Answer) []*rules.Game {
	return slices.DeleteFunc(credited(all...), func(g *rules.Game) bool { return !g.Published })
}

func (o Output) warnOfLaTeX(document string) {
	const cure = "; compile with lualatex or xelatex, in a font that has the signs."
	letters, others := table.UnknownToPDFLaTeX(document)
	if letters != nil {
		o.warn("pdflatex will stop at " + signs(letters) + cure)
	}
	if others != nil {
		o.warn("pdflatex will leave out " + signs(others) + cure)
	}
}

// appendixChart draws a figure at its own width if it has one and the run does not, and else at the column's.
func (o Output) appendixChart(f figures.Figure, column float64, label string, add Add) (appendix.Chart, error) {
	look := o.Look
	look.Width = cmp.Or(look.Width, f.OwnWidth(), column)
	picture, err := f.Draw(f.Look(look).Style)
	if err != nil {
		return appendix.Chart{}, err
	}
	if height := picture.Height / canvas.MM; height > appendix.Tallest {
		return appendix.Chart{}, rules.Errorf("chart %s would be %.0f mm high, but a page of an appendix has room for %d mm; "+
			"widen it, or list the scenario's charts with fewer rows", english.Quote(f.Title), height, appendix.Tallest)
	}
	o.warn(leftOut(picture))
	c := appendix.Chart{Label: label, Caption: f.Caption(), Form: f.Form(), Picture: picture}
	if format := appendix.PictureFormat(o.Format); format != "" {
		c.File = path.Join(appendixName, label+"."+string(format))
		err = addPicture(c.File, picture, format, add)
	}
	return c, err
}
