package canvas

import (
	"math"
	"slices"
	"unicode"

	"golang.org/x/text/unicode/bidi"
	"golang.org/x/text/unicode/norm"

	"portent/rules"
	"portent/rules/core/generic"
)

// A Type is a way of setting text.
type Type struct {
	Size  float64
	Bold  bool
	Color Color
}

// placed is a glyph, and its distance in ems from the start of its line.
type placed struct {
	*glyph
	x float64
}

// Measure gives the width of one line of text.
func (p *Picture) Measure(text string, t Type) float64 {
	_, width, _ := p.set(text, t) //nolint:errcheck // a sign that no font has is a fault only if it is drawn
	return width
}

// Text draws one line from the left end of its baseline. A symbol that no font has is kept in LeftOut, and any other
// such sign for Err.
func (p *Picture) Text(text string, t Type, at Point) {
	glyphs, width, err := p.set(text, t)
	if p.err == nil {
		p.err = err
	}
	for _, r := range text {
		if isSymbol(r) && p.find(r, t.Bold) == nil && !slices.Contains(p.LeftOut, r) {
			p.LeftOut = append(p.LeftOut, r)
		}
	}
	l := Label{Text: text, at: at, width: width, Type: t, Ink: Box{math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)}}
	for _, g := range glyphs {
		if len(g.outline) == 0 {
			continue
		}
		l.glyphs = append(l.glyphs, g)
		from, to := l.place(g, Point{g.ink.Left, g.ink.Top}), l.place(g, Point{g.ink.Right, g.ink.Bottom})
		l.Ink = Box{min(l.Ink.Left, from.X), min(l.Ink.Top, from.Y), max(l.Ink.Right, to.X), max(l.Ink.Bottom, to.Y)}
	}
	if len(l.glyphs) > 0 {
		p.Labels = append(p.Labels, l)
	}
}

// Outline gives the label's letters where they stand on the picture.
func (l Label) Outline() []Segment {
	var all []Segment
	for _, g := range l.glyphs {
		for _, s := range g.outline {
			all = append(all, Segment{s.Starts, generic.Map(s.Points, func(at Point) Point { return l.place(g, at) })})
		}
	}
	return all
}

// place finds a point of one of the label's glyphs on the picture.
func (l Label) place(g placed, at Point) Point {
	return Point{l.at.X + float64((g.x+at.X)*l.Type.Size), l.at.Y + float64(at.Y*l.Type.Size)}
}

func (p *Picture) set(text string, t Type) (glyphs []placed, width float64, err error) {
	for _, r := range norm.NFC.String(text) {
		if unicode.In(r, unicode.Cf, unicode.Variation_Selector) { // these have no shape
			continue
		}
		g := p.find(r, t.Bold)
		if g == nil && isSymbol(r) {
			continue
		}
		if g == nil || shaped(r) {
			if err == nil {
				if err = (&GlyphError{r, text, shaped(r)}); !shaped(r) {
					err = rules.GiveFont.For(err)
				}
			}
			continue
		}
		if len(glyphs) > 0 {
			width += kern(&p.buffer, glyphs[len(glyphs)-1].glyph, g)
		}
		glyphs = append(glyphs, placed{g, width})
		width += g.advance
	}
	return glyphs, width * t.Size, err
}

func (p *Picture) find(r rune, bold bool) *glyph {
	faces := p.font.regular
	if bold {
		faces = p.font.bold
	}
	for _, f := range faces {
		if g := f.glyph(r); g != nil {
			return g
		}
	}
	if r != ' ' && unicode.IsSpace(r) {
		return p.find(' ', bold)
	}
	return nil
}

// isSymbol reports whether a sign is an emoji or the like, or part of one.
func isSymbol(r rune) bool { return unicode.In(r, unicode.So, unicode.Sk, unicode.Me) }

// shaped reports whether a sign would be wrong if set left to right, one glyph after another.
func shaped(r rune) bool {
	properties, _ := bidi.LookupRune(r)
	return properties.Class() == bidi.R || properties.Class() == bidi.AL || unicode.Is(unicode.Mc, r)
}
