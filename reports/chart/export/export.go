// Package export writes a picture as a file, and is the one wrapper around the libraries for PDF and PNG.
package export

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/draw"
	"image/png"
	"math"
	"regexp"
	"slices"

	"codeberg.org/go-pdf/fpdf"
	"git.sr.ht/~sbinet/gg"

	"portent/reports/chart/canvas"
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
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: p.Width, Ht: p.Height}})
	doc.AddPage()
	p.paint(pdfPage{doc}, 1)
	var b bytes.Buffer
	if err := doc.Output(&b); err != nil {
		return nil, err
	}
	// The dates would differ on each run. Spaces of the same length keep the file's offsets true.
	unwanted := regexp.MustCompile(`/(Creation|Mod)Date \(D:\d+\)`)
	return unwanted.ReplaceAllFunc(b.Bytes(), func(text []byte) []byte { return bytes.Repeat([]byte(" "), len(text)) }), nil
}

func (p picture) png() ([]byte, error) {
	const scale = dpi / 72.0
	bounds := image.Rect(0, 0, int(math.Round(p.Width/72*dpi)), int(math.Round(p.Height/72*dpi)))
	c := gg.NewContext(bounds.Dx(), bounds.Dy())
	c.SetLineCapButt()
	p.paint(c, scale)
	img := c.Image()
	if p.grey() && !p.Transparent {
		grey := image.NewGray(bounds)
		draw.Draw(grey, bounds, img, image.Point{}, draw.Src)
		img = grey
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
