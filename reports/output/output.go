// Package output makes the files of a question's answers: data, tables, charts, a page and a book's appendix. It touches
// no disk.
package output

import (
	"context"
	"errors"
	"io"
	"path"
	"slices"

	"portent/reports"
	"portent/reports/answers"
	"portent/reports/chart"
	"portent/reports/chart/canvas"
	"portent/reports/chart/export"
	"portent/reports/figures"
	"portent/reports/filenames"
	"portent/reports/page"
	"portent/reports/table"
	"portent/rules"
	"portent/rules/catalog"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/scenarios"
	"portent/sim"
	"portent/sim/analysis"
)

// Index is the page's file.
const Index = "index.html"

// An Output says which files to make, and how they look.
type Output struct {
	Look figures.Look
	// Format is the one, besides CSV, in which tables are saved. If it is one of appendix.Formats, a run gets an appendix.
	Format table.Format
	Tables []string // picks a run's tables, as reports.Options does
	Voice  reports.Voice
	// Warn is told of signs that the files lack. It is called from many goroutines, perhaps twice with one text. Optional.
	Warn func(text string)
}

// An Add takes one file, whose name is a path with slashes. It is called from many goroutines.
type Add func(name string, write func(io.Writer) error) error

// Check finds what is wrong with the files of a run, before any of it is played.
func (o Output) Check(ctx context.Context, all []*scenarios.Scenario) error {
	var faults []error
	for _, s := range all {
		faults = append(faults, figures.Check(ctx, s, o.Look))
		if o.hasAppendix() {
			faults = append(faults, o.checkAppendix(s))
		}
	}
	return errors.Join(faults...)
}

// folders names each answer's own.
func folders(all []*analysis.Answer) []string {
	names := filenames.Names{appendixName: true}
	return generic.Map(all, func(a *analysis.Answer) string { return names.Take(a.Scenario.Name) })
}

func studies(all []*analysis.Answer) []*analysis.Study {
	return generic.Map(all, func(a *analysis.Answer) *analysis.Study { return a.Study })
}

// chartsOf gives each answer's charts, on the scales that they share.
func chartsOf(all []*analysis.Answer, o figures.Options) [][]figures.Figure {
	charts := generic.Map(all, func(a *analysis.Answer) []figures.Figure { return figures.OfAnswer(a, o) })
	figures.ShareScales(charts...)
	return charts
}

// Write makes the page and the data, and each scenario's files in a folder of its own. There must be an answer.
func (o Output) Write(ctx context.Context, cores *sim.Runner, all []*analysis.Answer, add Add) error {
	jobs := []func() error{func() error {
		return add("results.json", func(w io.Writer) error { return answers.WriteJSON(w, all...) })
	}}
	if all[0].Command == analysis.Run {
		jobs = append(jobs, func() error {
			return add("results.csv", func(w io.Writer) error { return reports.WriteSheet(w, table.CSV, studies(all)...) })
		})
		if o.hasAppendix() {
			jobs = append(jobs, func() error { return o.Appendix(ctx, all, add) })
		}
	}
	sections, charts := make([]page.Section, len(all)), chartsOf(all, figures.Options{})
	for i, dir := range folders(all) {
		section := &sections[i]
		*section = page.Section{ID: dir, Credits: generic.Map(credited(all[i]), (*rules.Game).Notice), Charts: make([]page.Chart, len(charts[i]))}
		jobs = append(jobs, func() error { return o.addReport(section, all[i], add) })
		for k, f := range charts[i] {
			jobs = append(jobs, func() error { return o.addChart(dir, f, &section.Charts[k], add) })
		}
	}
	if err := cores.Each(ctx, len(jobs), func(_ context.Context, i int) error { return jobs[i]() }); err != nil {
		return err
	}
	return add(Index, func(w io.Writer) error { return page.Write(w, sections) })
}

// credited lists the answers' games that have makers to name.
func credited(all ...*analysis.Answer) []*rules.Game {
	variants := generic.FlatMap(all, func(a *analysis.Answer) []*scenarios.Variant { return a.Scenario.Variants })
	games := generic.FlatMap(variants, func(v *scenarios.Variant) []*rules.Game { return catalog.GamesOf(v.Mechanic) })
	return generic.Filter(generic.Unique(games), func(g *rules.Game) bool { return g.Credit != "" })
}

// addReport writes the report as Markdown and each table, as printed, in files of its own. On the page, the tables that
// only "all" brings are folded away.
func (o Output) addReport(section *page.Section, one *analysis.Answer, add Add) error {
	options := reports.Options{Book: true, Width: o.Look.Width, Voice: o.Voice}
	usual, err := answers.Report(one, options)
	if options.Tables = o.Tables; one.Command != analysis.Run {
		options.Tables = []string{reports.AllTables}
	}
	if section.Report = usual; err == nil && options.Tables != nil {
		section.Report, err = answers.Report(one, options)
	}
	if err != nil {
		return err
	}
	formats := []table.Format{table.CSV}
	if slices.Contains(table.Formats, o.Format) && o.Format != table.Text && o.Format != table.CSV {
		formats = append(formats, o.Format)
	}
	names := filenames.Names{"report": true}
	for _, t := range section.Report.Tables {
		stem := path.Join(section.ID, names.Take(t.Name))
		for _, format := range formats {
			if err := add(stem+format.Ext(), func(w io.Writer) error { return table.Write(w, format, t.Printed()) }); err != nil {
				return err
			}
		}
		extra := !slices.ContainsFunc(usual.Tables, func(u reports.ResultTable) bool { return u.Name == t.Name })
		section.Tables = append(section.Tables, page.SavedTable{
			Table: t.Printed(), File: stem + table.CSV.Ext(), Folded: extra && slices.Contains(options.Tables, reports.AllTables),
		})
	}
	return add(path.Join(section.ID, "report.md"), func(w io.Writer) error { return section.Write(w, table.Markdown) })
}

// addChart writes a figure in each of its formats, and gives the page its own copy.
func (o Output) addChart(dir string, f figures.Figure, onPage *page.Chart, add Add) error {
	look := f.Look(o.Look)
	picture, err := f.Draw(look.Style)
	if err != nil {
		return err
	}
	var narrow *canvas.Picture
	if phone := look.Style; look.Width > chart.ColumnWidth {
		phone.Width, phone.Height = chart.ColumnWidth, 0
		if drawn, err := f.Draw(phone); err == nil { // a chart that cannot be drawn this narrow is scaled down instead
			narrow = drawn
		}
	}
	*onPage = page.NewChart(picture, narrow)
	o.warn(leftOut(picture))
	onPage.Caption = reports.Joined(" ", f.Omitted, leftOut(picture))
	for _, format := range look.Formats {
		name := path.Join(dir, f.Name+"."+string(format))
		if err := addPicture(name, picture, format, add); err != nil {
			return err
		}
		onPage.Files = append(onPage.Files, name)
	}
	return nil
}

func addPicture(name string, picture *canvas.Picture, format canvas.Format, add Add) error {
	file, err := export.Encode(picture, format)
	if err != nil {
		return err
	}
	return add(name, func(w io.Writer) error { _, err := w.Write(file); return err })
}

func (o Output) warn(text string) {
	if o.Warn != nil && text != "" {
		o.Warn(text)
	}
}

// leftOut tells of the symbols that a picture lacks, or is "".
func leftOut(picture *canvas.Picture) string {
	if picture.LeftOut == nil {
		return ""
	}
	return "A chart leaves out " + signs(picture.LeftOut) + ", which its font lacks."
}

// signs lists the first few of some.
func signs(all []rune) string {
	const most = 8
	texts := generic.Map(all[:min(len(all), most)], func(r rune) string { return string(r) })
	if len(all) > most {
		texts = append(texts, english.Count(len(all)-most, "other", "others"))
	}
	return english.Join(texts, "and")
}
