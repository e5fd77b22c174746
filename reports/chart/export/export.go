// Package export writes a picture as a file, and is the one wrapper around gonum/plot's PDF and PNG back ends. They are
// large, so a program that needs only SVG does without this package.
package export

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"regexp"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgpdf"

	"portent/reports/chart/canvas"
	"portent/rules/core/generic"
)

const dpi = 300

type picture struct{ *canvas.Picture }

// Encode gives a picture as a file, with the same bytes on every run.
func Encode(p *canvas.Picture, f canvas.Format) ([]byte, error) {
	switch f {
	case canvas.SVG:
		return p.SVG(), nil
	case canvas.PDF:
		return picture{p}.pdf()
	case canvas.PNG:
		return picture{p}.png()
	}
	return nil, fmt.Errorf("%q is no chart format; use svg, pdf or png", f)
}

func (p picture) pdf() ([]byte, error) {
	c := vgpdf.New(vg.Length(p.Width), vg.Length(p.Height))
	p.paintShapes(c)
	p.paintText(c)
	var b bytes.Buffer
	if _, err := c.WriteTo(&b); err != nil {
		return nil, err
	}
	// The dates would differ on each run, and the transparency group tells a printer that the page is RGB.
	// Spaces of the same length keep the file's offsets true.
	unwanted := regexp.MustCompile(`/(Creation|Mod)Date \(D:\d+\)|/Group <</Type /Group /S /Transparency /CS /DeviceRGB>>`)
	return unwanted.ReplaceAllFunc(b.Bytes(), func(text []byte) []byte { return bytes.Repeat([]byte(" "), len(text)) }), nil
}

func (p picture) png() ([]byte, error) {
	c := vgimg.NewWith(vgimg.UseWH(vg.Length(p.Width), vg.Length(p.Height)), vgimg.UseDPI(dpi), vgimg.UseBackgroundColor(color.Transparent))
	p.paintShapes(c)
	p.paintText(c)
	img := c.Image()
	if p.grey() && !p.Transparent {
		img = image.NewGray(img.Bounds())
		draw.Draw(img, img.Bounds(), c.Image(), image.Point{}, draw.Src)
	}
	var b bytes.Buffer
	if err := png.Encode(&b, img); err != nil {
		return nil, err
	}
	// The resolution goes in a pHYs chunk, after the signature and the header chunk.
	const headerEnd, inMetres = 33, 1
	be, perMetre := binary.BigEndian, uint32(math.Round(dpi/0.0254))
	chunk := append(be.AppendUint32(be.AppendUint32([]byte("pHYs"), perMetre), perMetre), inMetres)
	chunk = slices.Concat(be.AppendUint32(nil, uint32(len(chunk)-4)), be.AppendUint32(chunk, crc32.ChecksumIEEE(chunk)))
	return slices.Insert(b.Bytes(), headerEnd, chunk...), nil
}

func (p picture) grey() bool {
	for c := range p.Colors() {
		if !c.Grey() {
			return false
		}
	}
	return true
}

// flip gives a point as the back ends want it, from the bottom left corner. Rounding hides the last bits, in which
// processors differ.
func (p picture) flip(at canvas.Point) vg.Point {
	return vg.Point{X: vg.Length(math.Round(at.X*1000) / 1000), Y: vg.Length(math.Round((p.Height-at.Y)*1000) / 1000)}
}

func (p picture) paintShapes(c vg.Canvas) {
	for _, s := range p.Shapes() {
		var path vg.Path
		path.Move(p.flip(s.Points[0]))
		for _, at := range s.Points[1:] {
			path.Line(p.flip(at))
		}
		if s.Closed {
			path.Close()
		}
		c.SetColor(s.Pen.Color)
		if s.Pen.Width == 0 {
			c.Fill(path)
			continue
		}
		var dash []vg.Length
		for _, length := range s.Pen.Dash {
			dash = append(dash, vg.Length(length))
		}
		c.SetLineWidth(vg.Length(s.Pen.Width))
		c.SetLineDash(dash, 0)
		c.Stroke(path)
	}
}

func (p picture) paintText(c vg.Canvas) {
	for _, l := range p.Labels {
		var path vg.Path
		var pen vg.Point
		for _, s := range l.Outline() {
			at := generic.Map(s.Points, p.flip)
			switch {
			case s.Starts:
				path.Move(at[0])
			case len(at) == 1:
				path.Line(at[0])
			case len(at) == 2: // the PDF back end bends a quadratic wrongly, so raise it to a cubic
				path.CubeTo(pen.Add(at[0].Scale(2)).Scale(1.0/3), at[1].Add(at[0].Scale(2)).Scale(1.0/3), at[1])
			default:
				path.CubeTo(at[0], at[1], at[2])
			}
			pen = at[len(at)-1]
		}
		c.SetColor(l.Type.Color)
		c.Fill(path)
	}
}
