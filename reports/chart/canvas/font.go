package canvas

import (
	"fmt"
	"slices"
	"sync"
	"unicode"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"portent/rules/core/generic"
)

// A Font is a list of typefaces: each sign comes from the first that has it. It is safe for concurrent use.
type Font struct{ regular, bold []*face }

var builtIn = sync.OnceValue(func() *Font {
	regular := generic.Must(parseFace(liberationsansregular.TTF))
	bold := generic.Must(parseFace(liberationsansbold.TTF))
	return &Font{[]*face{regular}, []*face{bold, regular}}
})

// Before returns a font that tries a TTF or OTF file first, and then f. A nil f is the built-in font.
// The file serves for bold text too.
func (f *Font) Before(file []byte) (*Font, error) {
	first, err := parseFace(file)
	if err != nil {
		return nil, err
	}
	if f == nil {
		f = builtIn()
	}
	return &Font{slices.Concat([]*face{first}, f.regular), slices.Concat([]*face{first}, f.bold)}, nil
}

type face struct {
	font  *sfnt.Font
	em    fixed.Int26_6     // the size at which sfnt gives the font's own units
	glyph func(rune) *glyph // gives nil if the face lacks it
}

func parseFace(file []byte) (*face, error) {
	collection, err := sfnt.ParseCollection(file)
	if err != nil {
		return nil, err
	}
	f, err := collection.Font(0)
	if err != nil {
		return nil, err
	}
	parsed := &face{font: f, em: fixed.Int26_6(f.UnitsPerEm())}
	parsed.glyph = generic.Memo(parsed.load)
	return parsed, nil
}

// A glyph is measured in ems from the left end of its baseline.
type glyph struct {
	face    *face
	index   sfnt.GlyphIndex
	advance float64
	ink     Box
	outline []Segment
}

// A Segment starts a contour or goes on with it: the last point is its end, and any before are controls.
type Segment struct {
	Starts bool
	Points []Point
}

// load gives nil for a sign that has no outline here, such as a coloured emoji.
func (f *face) load(r rune) *glyph {
	index, err := f.font.GlyphIndex(nil, r)
	if err != nil || index == 0 {
		return nil
	}
	advance, err := f.font.GlyphAdvance(nil, index, f.em, font.HintingNone)
	if err != nil {
		return nil
	}
	segments, err := f.font.LoadGlyph(nil, index, f.em, nil)
	if err != nil || len(segments) == 0 && !unicode.IsSpace(r) {
		return nil
	}
	bounds := segments.Bounds()
	g := &glyph{face: f, index: index, advance: f.ems(advance)}
	g.ink = Box{f.ems(bounds.Min.X), f.ems(bounds.Min.Y), f.ems(bounds.Max.X), f.ems(bounds.Max.Y)}
	for _, s := range segments {
		used := s.Args[:max(1, s.Op)] // a line, a quadratic and a cubic are ops 1, 2 and 3
		points := generic.Map(used, func(at fixed.Point26_6) Point { return Point{f.ems(at.X), f.ems(at.Y)} })
		g.outline = append(g.outline, Segment{s.Op == sfnt.SegmentOpMoveTo, points})
	}
	return g
}

func (f *face) ems(units fixed.Int26_6) float64 { return float64(units) / float64(f.em) }

// kern is the change in the space between two glyphs.
func kern(b *sfnt.Buffer, left, right *glyph) float64 {
	f := left.face
	if f != right.face {
		return 0
	}
	units, err := f.font.Kern(b, left.index, right.index, f.em, font.HintingNone)
	if err != nil {
		return 0 // the font lists no such pair
	}
	return f.ems(units)
}

// A GlyphError names a sign that cannot be drawn.
type GlyphError struct {
	Sign   rune
	Text   string
	Shaped bool // no font would help: its script runs right to left, or rearranges its letters
}

func (e *GlyphError) Error() string {
	if e.Shaped {
		return fmt.Sprintf("charts cannot set the script of %q (%U) in %q; give the chart its text in another script",
			e.Sign, e.Sign, e.Text)
	}
	return fmt.Sprintf("no font has %q (%U), in %q", e.Sign, e.Sign, e.Text)
}
