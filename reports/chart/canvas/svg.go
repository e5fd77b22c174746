package canvas

import (
	"bytes"
	"fmt"
	"hash/fnv"
	"html"
	"math"
	"slices"
	"strconv"
	"strings"

	"portent/rules"
	"portent/rules/core/generic"
)

// svgEm is the size at which a glyph's outline is written, in whole numbers.
const svgEm = 1000

// SVG gives the picture as a file that needs no font. It has attributes in place of inline styles, which a page's
// content security policy may forbid.
func (p *Picture) SVG() []byte { return p.svg(2, p.svgOutlines) }

// SmallSVG is for a page of many pictures. It leaves text in the built-in font to the browser, whose Arial is as wide.
func (p *Picture) SmallSVG() []byte {
	if p.font != builtIn() {
		return p.svg(1, p.svgOutlines)
	}
	return p.svg(1, p.svgText)
}

// svg writes shapes to so many decimal places.
func (p *Picture) svg(places int, text func(*bytes.Buffer)) []byte {
	var b bytes.Buffer
	fmt.Fprintf(&b, `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" `+
		`width="%.5gmm" height="%.5gmm" viewBox="0 0 %.5g %.5g" stroke-linejoin="round" role="img">`+"\n<title>%s</title>\n",
		p.Width/MM, p.Height/MM, p.Width, p.Height, html.EscapeString(p.Alt))
	shapes := p.Shapes()
	for i, s := range shapes {
		if i == 0 || !s.joins(shapes[i-1]) {
			b.WriteString(`<path d="`)
		}
		if b.WriteString(s.svgPath(places)); i+1 < len(shapes) && shapes[i+1].joins(s) {
			continue
		}
		paint := fmt.Sprintf(`fill="#%06x"`, uint32(s.Pen.Color))
		if s.Pen.Width > 0 {
			paint = fmt.Sprintf(`fill="none" stroke="#%06x" stroke-width="%g"`, uint32(s.Pen.Color), s.Pen.Width)
		}
		if s.Pen.Dash != nil {
			paint += ` stroke-dasharray="` + strings.Join(generic.Map(s.Pen.Dash, svgNumber), " ") + `"`
		}
		fmt.Fprintf(&b, `" %s/>`+"\n", paint)
	}
	text(&b)
	b.WriteString("</svg>\n")
	return b.Bytes()
}

// joins reports whether a shape is a line that can share a path with the one before it.
func (s Shape) joins(before Shape) bool {
	return s.Pen.Width > 0 && s.Pen.Width == before.Pen.Width && s.Pen.Color == before.Pen.Color && slices.Equal(s.Pen.Dash, before.Pen.Dash)
}

// svgPath gives each point as a step from the last, which is shorter. They are rounded first, so that no error adds up.
func (s Shape) svgPath(places int) string {
	var b strings.Builder
	var last Point
	scale := math.Pow10(places)
	for i, at := range s.Points {
		at = Point{math.Round(at.X * scale), math.Round(at.Y * scale)}
		b.WriteString("Ml "[min(i, 2):][:1] + svgNumber((at.X-last.X)/scale) + " " + svgNumber((at.Y-last.Y)/scale))
		last = at
	}
	if s.Closed {
		b.WriteString("z")
	}
	return terse.Replace(b.String())
}

var terse = strings.NewReplacer(" -0.", "-.", " 0.", " .", " -", "-")

func svgNumber(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

// svgText holds each label to its width, in whatever font stands in.
func (p *Picture) svgText(b *bytes.Buffer) {
	b.WriteString(`<g font-family="Arial,Liberation Sans,sans-serif">`)
	for _, group := range generic.Groups(p.Labels, func(l Label) Type { return l.Type }) {
		t := group[0].Type
		fmt.Fprintf(b, `<g font-size="%g" font-weight="%d" fill="#%06x">`, t.Size, 400+300*rules.Count(t.Bold), uint32(t.Color))
		for _, l := range group {
			fmt.Fprintf(b, `<text x="%.4g" y="%.4g" textLength="%.3g">%s</text>`, l.at.X, l.at.Y, l.width, html.EscapeString(l.Text))
		}
		b.WriteString("</g>\n")
	}
	b.WriteString("</g>")
}

// svgOutlines writes each outline once, which makes a file several times smaller. An outline's id comes from its shape,
// so that pictures can share a page.
func (p *Picture) svgOutlines(b *bytes.Buffer) {
	ids, written := map[*glyph]string{}, map[string]bool{}
	var uses strings.Builder
	b.WriteString("<defs>\n")
	for _, l := range p.Labels {
		fmt.Fprintf(&uses, `<g aria-label="%s" fill="#%06x" transform="translate(%.2f %.2f) scale(%.6g)">`,
			html.EscapeString(l.Text), uint32(l.Type.Color), l.at.X, l.at.Y, l.Type.Size/svgEm)
		for _, g := range l.glyphs {
			if ids[g.glyph] == "" {
				path, hash := g.svgPath(), fnv.New64a()
				hash.Write([]byte(path))
				id := fmt.Sprintf("g%010x", hash.Sum64()>>24)
				if !written[id] {
					fmt.Fprintf(b, `<path id="%s" d="%s"/>`+"\n", id, path)
				}
				ids[g.glyph], written[id] = id, true
			}
			fmt.Fprintf(&uses, `<use xlink:href="#%s" x="%.0f"/>`, ids[g.glyph], g.x*svgEm)
		}
		uses.WriteString("</g>\n")
	}
	b.WriteString("</defs>\n" + uses.String())
}

func (g *glyph) svgPath() string {
	var b strings.Builder
	for _, s := range g.outline {
		command := " LQC"[len(s.Points)]
		if s.Starts {
			command = 'M'
		}
		for _, at := range s.Points {
			fmt.Fprintf(&b, "%c%d %d", command, int(math.Round(at.X*svgEm)), int(math.Round(at.Y*svgEm)))
			command = ' '
		}
	}
	return b.String()
}
