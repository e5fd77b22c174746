package export

import (
	"image/color"
	"math"

	"codeberg.org/go-pdf/fpdf"

	"portent/reports/chart/canvas"
	"portent/rules/core/generic"
)

// A surface takes a pen, then a path measured from its top left corner, and then fills or strokes the path.
type surface interface {
	MoveTo(x, y float64)
	LineTo(x, y float64)
	CubicTo(x1, y1, x2, y2, x, y float64)
	ClosePath()
	Fill()
	Stroke()
	SetColor(c color.Color)
	SetLineWidth(width float64)
	SetDash(lengths ...float64)
}

// paint draws the picture on a surface that has scale units to the point.
func (p picture) paint(on surface, scale float64) {
	// Rounding hides the last bits, in which processors differ.
	length := func(points float64) float64 { return math.Round(points*1000) / 1000 * scale }
	place := func(at canvas.Point) canvas.Point { return canvas.Point{X: length(at.X), Y: length(at.Y)} }
	for _, s := range p.Shapes() {
		on.SetColor(s.Pen.Color)
		finish := on.Fill
		if s.Pen.Width > 0 {
			on.SetLineWidth(length(s.Pen.Width))
			on.SetDash(generic.Map(s.Pen.Dash, length)...)
			finish = on.Stroke
		}
		points := generic.Map(s.Points, place)
		on.MoveTo(points[0].X, points[0].Y)
		for _, at := range points[1:] {
			on.LineTo(at.X, at.Y)
		}
		if s.Closed {
			on.ClosePath()
		}
		finish()
	}
	for _, l := range p.Labels {
		on.SetColor(l.Type.Color)
		var pen canvas.Point
		for _, s := range l.Outline() {
			at := generic.Map(s.Points, place)
			end := at[len(at)-1]
			switch {
			case s.Starts:
				on.MoveTo(end.X, end.Y)
			case len(at) == 1:
				on.LineTo(end.X, end.Y)
			case len(at) == 2: // PDF has no quadratic curve, so raise it to a cubic
				on.CubicTo((pen.X+2*at[0].X)/3, (pen.Y+2*at[0].Y)/3, (end.X+2*at[0].X)/3, (end.Y+2*at[0].Y)/3, end.X, end.Y)
			default:
				on.CubicTo(at[0].X, at[0].Y, at[1].X, at[1].Y, end.X, end.Y)
			}
			pen = end
		}
		on.Fill()
	}
}

type pdfPage struct{ *fpdf.Fpdf }

func (p pdfPage) CubicTo(x1, y1, x2, y2, x, y float64) { p.CurveBezierCubicTo(x1, y1, x2, y2, x, y) }
func (p pdfPage) Fill()                                { p.DrawPath("F") }
func (p pdfPage) Stroke()                              { p.DrawPath("D") }
func (p pdfPage) SetDash(lengths ...float64)           { p.SetDashPattern(lengths, 0) }

func (p pdfPage) SetColor(c color.Color) {
	r, g, b, _ := c.RGBA()
	p.SetFillColor(int(r>>8), int(g>>8), int(b>>8))
	p.SetDrawColor(int(r>>8), int(g>>8), int(b>>8))
}
