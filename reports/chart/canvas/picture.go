// Package canvas holds a picture as shapes and text, and writes it as SVG. Text is kept as outlines, so that any font
// and any sign come out alike in every format.
// Lengths are in points, from the top left corner.
package canvas

import (
	"fmt"
	"image/color"

	"golang.org/x/image/font/sfnt"
)

// MM is a millimetre.
const MM = 72 / 25.4

// A Format is a kind of picture file, named by its extension.
type Format string

// The formats.
const (
	SVG Format = "svg"
	PDF Format = "pdf"
	PNG Format = "png"
)

// Formats lists every format.
var Formats = []Format{SVG, PDF, PNG}

// A Point is a place on a picture.
type Point struct{ X, Y float64 }

// A Box is an upright rectangle.
type Box struct{ Left, Top, Right, Bottom float64 }

// Width is the box's width.
func (b Box) Width() float64 { return b.Right - b.Left }

// Height is the box's height.
func (b Box) Height() float64 { return b.Bottom - b.Top }

// Centre is the box's middle.
func (b Box) Centre() Point { return Point{(b.Left + b.Right) / 2, (b.Top + b.Bottom) / 2} }

// Grown moves every side outward.
func (b Box) Grown(by float64) Box { return Box{b.Left - by, b.Top - by, b.Right + by, b.Bottom + by} }

// Meets reports whether two boxes touch.
func (b Box) Meets(o Box) bool {
	return b.Left <= o.Right && o.Left <= b.Right && b.Top <= o.Bottom && o.Top <= b.Bottom
}

// Corners lists the corners clockwise.
func (b Box) Corners() []Point {
	return []Point{{b.Left, b.Top}, {b.Right, b.Top}, {b.Right, b.Bottom}, {b.Left, b.Bottom}}
}

// A Color is opaque, written 0xRRGGBB. With three equal parts it prints in black ink alone.
type Color uint32

// RGBA implements color.Color.
func (c Color) RGBA() (r, g, b, a uint32) {
	return color.RGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), 0xff}.RGBA()
}

// Grey reports whether the colour needs only black ink.
func (c Color) Grey() bool { return c == (c&0xff)*0x010101 }

// A Pen draws lines.
type Pen struct {
	Color Color
	Width float64
	Dash  []float64
}

// A Shape is a polygon filled with its pen's colour or, if the pen has a width, a line.
type Shape struct {
	Pen    Pen
	Points []Point
	Closed bool
}

// A Label is one line of text on a picture.
type Label struct {
	Text string
	Ink  Box // the bounds of its outlines
	Type Type

	at     Point // the left end of its baseline
	width  float64
	glyphs []placed
}

// A Picture is shapes on paper, with text above them all. Once drawn, it may be encoded from many goroutines.
type Picture struct {
	Width, Height float64
	Alt           string // what it shows, for those who cannot see it
	Transparent   bool   // its paper is not painted white
	Labels        []Label
	LeftOut       []rune // the emoji and other symbols that no font has

	shapes []Shape
	font   *Font
	buffer sfnt.Buffer
	err    error
}

// New starts a picture, whose height is set once it is known. A nil font is the built-in one.
func New(width float64, font *Font) *Picture {
	if font == nil {
		font = builtIn()
	}
	return &Picture{Width: width, font: font}
}

// Err gives the first text that could not be drawn.
func (p *Picture) Err() error { return p.err }

// Fill paints a polygon.
func (p *Picture) Fill(c Color, points ...Point) {
	p.shapes = append(p.shapes, Shape{Pen{Color: c}, points, true})
}

// Line joins points.
func (p *Picture) Line(pen Pen, points ...Point) {
	p.shapes = append(p.shapes, Shape{pen, points, false})
}

// Outline draws the edge of a polygon.
func (p *Picture) Outline(pen Pen, points ...Point) {
	p.shapes = append(p.shapes, Shape{pen, points, true})
}

// Shapes lists all that is painted but the text, the paper first.
func (p *Picture) Shapes() []Shape {
	if p.Transparent {
		return p.shapes
	}
	return append([]Shape{{Pen{Color: 0xffffff}, Box{0, 0, p.Width, p.Height}.Corners(), true}}, p.shapes...)
}

// Colors gives every colour in use but the paper's, as a set.
func (p *Picture) Colors() map[Color]bool {
	colors := map[Color]bool{}
	for _, s := range p.shapes {
		colors[s.Pen.Color] = true
	}
	for _, l := range p.Labels {
		colors[l.Type.Color] = true
	}
	return colors
}

// Faults lists the labels that touch one another or the edge, and the shapes that leave the picture.
func (p *Picture) Faults() []string {
	inside := func(b Box) bool { return b.Left > 0 && b.Top > 0 && b.Right < p.Width && b.Bottom < p.Height }
	var faults []string
	for i, l := range p.Labels {
		if !inside(l.Ink.Grown(1)) {
			faults = append(faults, fmt.Sprintf("%q touches the edge", l.Text))
		}
		for _, other := range p.Labels[:i] {
			if l.Ink.Meets(other.Ink) {
				faults = append(faults, fmt.Sprintf("%q touches %q", l.Text, other.Text))
			}
		}
	}
	for _, s := range p.shapes {
		for _, at := range s.Points {
			if !inside(Box{at.X, at.Y, at.X, at.Y}) {
				faults = append(faults, fmt.Sprintf("a shape leaves the picture at %.1f, %.1f", at.X, at.Y))
				break
			}
		}
	}
	return faults
}
