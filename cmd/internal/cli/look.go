package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"portent/reports/chart/canvas"
	"portent/reports/figures"
	"portent/rules/core/generic"
	"portent/scenarios"
)

// lookFlags restyle every chart of a run.
type lookFlags struct {
	scenarios.Look
	formats, colors scenarios.Text
	fonts           []string
}

func (l *lookFlags) addFlags(cmd *cobra.Command) {
	addText(cmd, &l.Theme, "theme", "the charts' `THEME`: screen, or print for black ink alone (default screen)")
	addText(cmd, &l.Width, "width", "the `WIDTH` of charts and tables on the page, such as 84mm or 7in (default 115mm, and 84mm in an appendix)")
	addText(cmd, &l.colors, "colors", "the book's own `COLOURS` for the charts, such as 58180d,c9ad6a")
	addText(cmd, &l.Background, "background", "the charts' `BACKGROUND`: white, or transparent for a textured page (default white)")
	addText(cmd, &l.formats, "chart-format", "the charts' `FORMAT`: svg, pdf, png, or several with commas (default svg)")
	cmd.Flags().StringArrayVar(&l.fonts, "font", nil, "a TTF or OTF `FILE` to set the charts in; repeat it for signs that the first lacks")
}

// drawing reports whether a flag is given that only a chart can use.
func (l *lookFlags) drawing() bool {
	return l.Theme.Given() || l.colors.Given() || l.Background.Given() || l.formats.Given() || l.fonts != nil
}

func (l *lookFlags) parse() (figures.Look, error) {
	l.Colors = scenarios.SplitList(l.colors)
	style, err := figures.ParseStyle(l.Look)
	look, faults := figures.Look{Style: style}, []error{err}
	for _, name := range scenarios.SplitList(l.formats) {
		format, err := figures.ParseFormat(name)
		look.Formats, faults = generic.Unique(append(look.Formats, format)), append(faults, err)
	}
	for _, file := range slices.Backward(l.fonts) {
		if look.Font, err = readFont(file, look.Font); err != nil {
			faults = append(faults, fmt.Errorf("--font: %w", err))
		}
	}
	return look, errors.Join(faults...)
}

// readFont puts a font file before the fonts that follow it.
func readFont(name string, following *canvas.Font) (*canvas.Font, error) {
	const mostMB = 100
	file, err := os.Open(name)
	if err != nil {
		return nil, fmt.Errorf("%w; name a font's file, such as fonts/Book.otf", err)
	}
	data, err := io.ReadAll(io.LimitReader(file, mostMB<<20+1))
	if err = cmp.Or(err, file.Close()); err != nil {
		return nil, err
	}
	if len(data) > mostMB<<20 {
		return nil, fmt.Errorf("%s is larger than the limit of %d MB for a font", name, mostMB)
	}
	font, err := following.Before(data)
	if err != nil {
		return nil, fmt.Errorf("%s is not a TTF or OTF font that can be read (%w)", name, err)
	}
	return font, nil
}
