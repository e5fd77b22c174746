package chart

import (
	"bytes"
	"encoding/xml"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/png"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gomono"
	"pgregory.net/rapid"

	"portent/reports/chart/canvas"
	"portent/reports/chart/export"
	"portent/rules/core/generic"
	_ "portent/sim/simtest/seeded"
)

var galleryFolder = flag.String("gallery", "", "write every test chart to this folder, to look at")

func drawn(t interface{ Fatal(...any) }, c Chart, style Style) *canvas.Picture {
	p, err := Draw(c, style)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func encoded(t *testing.T, p *canvas.Picture, f canvas.Format) []byte {
	t.Helper()
	file, err := export.Encode(p, f)
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func words(p *canvas.Picture) string {
	return strings.Join(generic.Map(p.Labels, func(l canvas.Label) string { return l.Text }), " ")
}

func TestGallery(t *testing.T) {
	for name, plot := range gallery() {
		for _, theme := range Themes {
			for _, width := range []float64{narrowest, ColumnWidth, DefaultWidth, PageWidth} {
				p := drawn(t, Chart{Title: "Calling the storm: " + name, Plot: plot}, Style{Theme: theme, Width: width})
				file := fmt.Sprint(name, ".", theme, ".", width)
				if faults := p.Faults(); faults != nil {
					t.Errorf("%s: %q", file, faults)
				}
				if theme == Print {
					for c := range p.Colors() {
						if !slices.Contains([]canvas.Color{paper, black, paleGrey, lightGrey, midGrey, darkGrey}, c) {
							t.Errorf("%s uses %06x", file, uint32(c))
						}
					}
				}
				if *galleryFolder == "" || width != ColumnWidth && width != PageWidth {
					continue
				}
				for _, f := range canvas.Formats {
					if err := os.WriteFile(filepath.Join(*galleryFolder, file+"."+string(f)), encoded(t, p, f), 0o600); err != nil {
						t.Fatal(err)
					}
				}
			}
		}
	}
}

func TestNothingGoesUnsaid(t *testing.T) {
	plots := gallery()
	for name, wanted := range map[string][]string{
		"curve-rough":  {"cross marks what is impossible", "ring marks what never came up", "no value", "95% intervals"},
		"curve-flat":   {"overlap: Difficulty 4 and Difficulty 5"},
		"curve-point":  {"25%"},
		"curve-long":   {longLabel},
		"dist-grouped": {"≤−16", "125+", "every lower value", "every higher value", "groups 5 values"},
		"dist-zero":    {"80%", "cut short", "never came up"},
		"odds-long":    {longLabel, "≥ − × é"},
		"heat-huge":    {"too many to print"},
	} {
		got := words(drawn(t, Chart{Plot: plots[name]}, Style{Width: ColumnWidth}))
		for _, want := range wanted {
			if !strings.Contains(got, want) {
				t.Errorf("%s lacks %q: %s", name, want, got)
			}
		}
	}
}

func TestAnyDataFits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := func() string {
			return rapid.StringOfN(rapid.RuneFrom([]rune("Wgil1é≥   ")), 0, rapid.SampledFrom([]int{3, 15, 90}).Draw(t, "length"), -1).Draw(t, "text")
		}
		columns, rows := rapid.IntRange(1, 40).Draw(t, "columns"), rapid.IntRange(1, 9).Draw(t, "rows")
		size := rapid.SampledFrom([]float64{1e-7, 0.02, 1, 3000}).Draw(t, "size")
		value := func(int) Value {
			v := chance(float64(rapid.IntRange(0, 20).Draw(t, "value")) / 20 * size)
			v.Text = rapid.SampledFrom([]string{"5%", "12.5%", "<0.1%"}).Draw(t, "figure")
			v.Low, v.High = v.Number*0.9, v.Number*1.1
			return v
		}
		grid := each(rows, func(int) Row { return Row{Label: text(), Values: each(columns, value)} })
		names, scale := each(columns, func(int) string { return text() }), Scale{Title: text(), Percent: size <= 1}
		first := rapid.IntRange(-2000, 2000).Draw(t, "first")
		for _, plot := range []Plot{
			Curve{X: Scale{Title: text(), Whole: true}, Y: scale, At: each(columns, func(i int) float64 { return float64(first + i*i) }),
				Series: grid},
			Distribution{Title: text(), First: first, Step: rows, OpenBelow: columns%2 == 0, OpenAbove: columns%3 == 0, Overlaid: first%2 == 0,
				Panels: generic.Map(grid, func(r Row) Panel { return Panel{r.Label, r.Values, r.Values[0]} })},
			stack(rows, names...),
			Bars{scale, each(columns, func(i int) Bar { return Bar{Label: names[i], Value: value(i), Aside: "1 in 1,296"} })},
			HeatMap{text(), text(), scale, names, grid, false},
		} {
			p := Chart{Title: text(), Plot: plot}.lay(Style{Width: float64(rapid.IntRange(60, 200).Draw(t, "width"))}, 0)
			if faults := p.Faults(); faults != nil {
				t.Fatalf("%T: %q", plot, faults)
			}
		}
	})
}

func TestFiles(t *testing.T) {
	c := Chart{Title: "50% & <b> \x01 ≥ é", Plot: gallery()["curve-rough"]}
	style := Style{Theme: Print, Width: ColumnWidth, Height: 70}
	files := map[canvas.Format][]byte{}
	for _, f := range canvas.Formats {
		files[f] = encoded(t, drawn(t, c, style), f)
		if !bytes.Equal(files[f], encoded(t, drawn(t, c, style), f)) {
			t.Errorf("two %s files differ", f)
		}
	}
	var svg struct {
		Width  string `xml:"width,attr"`
		Height string `xml:"height,attr"`
		Title  string `xml:"title"`
	}
	err := xml.Unmarshal(files[canvas.SVG], &svg)
	if err != nil || svg.Width != "84mm" || svg.Height != "70mm" || !strings.HasPrefix(svg.Title, `50% & <b> \x01 ≥ é. A line chart`) {
		t.Errorf("the SVG reads as %+v, %v", svg, err)
	}
	if bytes.Contains(files[canvas.SVG], []byte("style=")) {
		t.Error("the SVG has an inline style")
	}
	img, err := png.Decode(bytes.NewReader(files[canvas.PNG]))
	if _, grey := img.(*image.Gray); err != nil || !grey || img.Bounds().Dx() != 992 {
		t.Errorf("the PNG is a %T, %v", img, err)
	}
	if !bytes.Contains(files[canvas.PNG], []byte("pHYs\x00\x00\x2e\x23\x00\x00\x2e\x23\x01")) {
		t.Error("the PNG does not record 300 dpi")
	}
	for _, unwanted := range []string{"Date", "RGB"} {
		if bytes.Contains(files[canvas.PDF], []byte(unwanted)) {
			t.Errorf("the PDF holds %q", unwanted)
		}
	}
}

func TestPrintUsesBlackInkAlone(t *testing.T) {
	if _, err := exec.LookPath("gs"); err != nil {
		t.Skip(err)
	}
	for theme, black := range map[Theme]bool{Print: true, Screen: false} {
		cmd := exec.Command("gs", "-q", "-o", "-", "-sDEVICE=inkcov", "-")
		cmd.Stdin = bytes.NewReader(encoded(t, drawn(t, Chart{Plot: gallery()["stack-six"]}, Style{Theme: theme}), canvas.PDF))
		out, err := cmd.Output()
		var c, m, y, k float64
		if _, scanErr := fmt.Sscan(string(out), &c, &m, &y, &k); err != nil || scanErr != nil || k == 0 || (c+m+y == 0) != black {
			t.Errorf("%s covers %s, %v", theme, out, err)
		}
	}
}

func TestFonts(t *testing.T) {
	book, err := (*canvas.Font)(nil).Before(gomono.TTF)
	if err != nil {
		t.Fatal(err)
	}
	c := Chart{Title: "iiii", Plot: gallery()["odds-long"]}
	if own, plain := drawn(t, c, Style{Font: book}), drawn(t, c, Style{}); own.Labels[0].Ink.Width() < 1.5*plain.Labels[0].Ink.Width() {
		t.Error("the title is not in the book's font")
	}
	for title, sign := range map[string]rune{"a 言霊": '言', "שלום": 'ש'} {
		c.Title = title
		_, err = Draw(c, Style{Font: book})
		if missing := new(canvas.GlyphError); !errors.As(err, &missing) || missing.Sign != sign {
			t.Errorf("%s gave %v", title, err)
		}
	}
	if _, err := book.Before([]byte("no font")); err == nil {
		t.Error("a file that is no font was taken")
	}
}

func TestTicksAreRound(t *testing.T) {
	for want, a := range map[string]axis{
		"0% 25% 50% 75% 100%":     Scale{Percent: true}.axis(0, 1+1e-15, 4),
		"0% 0.01% 0.02% 0.03%":    Scale{Percent: true}.axis(0, 0.00027, 5),
		"0 1 2":                   Scale{Whole: true}.axis(0, 2, 6),
		"0 0.1 0.2 0.3":           Scale{}.axis(0.3, 0.1+0.2, 5),
		"−10,000 0 10,000":        Scale{}.axis(-7000, 9000, 2),
		"0% 20% 40% 60% 80% 100%": Scale{Percent: true}.axis(0, 0, 5),
	} {
		if got := strings.Join(generic.Map(a.ticks(), a.label), " "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestShadesFollowTheValues(t *testing.T) {
	skewed := heat(4, 4, func(x, y int) Value { return chance(0.9 * math.Pow(0.4, float64(x+y*2))) })
	for want, h := range map[string]HeatMap{"0% 1% 5% 20% 100%": skewed, "0% 25% 50% 75% 100%": gallery()["heat"].(HeatMap)} {
		sh := h.shades(newSheet(Style{Theme: Print}, 0))
		if got := strings.Join(generic.Map(sh.breaks, sh.label), " "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		for i, c := range sh.colors {
			if got := sh.of(Value{Number: sh.breaks[i]}); got != c {
				t.Errorf("%v is shaded %06x, not %06x", sh.breaks[i], uint32(got), uint32(c))
			}
		}
	}
}

func TestBadInput(t *testing.T) {
	for text, want := range map[string]float64{"84mm": 84, "8.4 CM": 84, "7in": 177.8, "Page": 178, "115": 115, "3": 0, "9px": 0, "nan": 0, "": 0} {
		if got, err := ParseLength(text); math.Abs(got-want) > 1e-9 || (err != nil) != (want == 0) {
			t.Errorf("%q gave %v, %v", text, got, err)
		}
	}
	for _, plot := range []Plot{Curve{}, Distribution{}, Stack{}, Bars{}, HeatMap{}, Bars{Rows: []Bar{{Value: Value{Number: math.NaN()}}}}} {
		if _, err := Draw(Chart{Plot: plot}, Style{}); err == nil {
			t.Errorf("%+v gave no error", plot)
		}
	}
	if _, err := Draw(Chart{Plot: gallery()["odds-forty"]}, Style{Height: 50}); err == nil || !strings.Contains(err.Error(), "needs") {
		t.Errorf("forty rows in 50 mm gave %v", err)
	}
}
