package chart

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"portent/reports/chart/canvas"
	"portent/rules/core/generic"
)

// A HeatMap is a grid of values, shaded from light to dark.
type HeatMap struct {
	X, Y    string // the titles of the columns and of the rows
	Scale   Scale
	Columns []string
	Rows    []Row
	Steady  bool // it is turned only if it would not fit a page
}

func (h HeatMap) check() error { return checkValues(len(h.Columns), rowValues(h.Rows)...) }

func (h HeatMap) transposed() HeatMap {
	t := HeatMap{X: h.Y, Y: h.X, Scale: h.Scale, Columns: generic.Map(h.Rows, Row.name)}
	for i, name := range h.Columns {
		t.Rows = append(t.Rows, Row{Label: name, Values: column(h.Rows, i)})
	}
	return t
}

// A grid is a heat map fitted to a sheet.
type grid struct {
	HeatMap
	labels []block
	title  block   // of the rows
	left   float64 // of the cells
	across int     // the columns in each part of the map; 0 if not even one has room
}

func (h HeatMap) fit(s *sheet) grid {
	g := grid{HeatMap: h}
	cell := s.widest(texts(slices.Concat(rowValues(h.Rows)...)), s.plain)
	cell = max(cell, line, min(s.widest(strings.Fields(strings.Join(h.Columns, " ")), s.plain), 0.3*s.room())) + gap
	// Long labels give way to the cells, but not so far as to break their words.
	words := s.widest(strings.Fields(strings.Join(append(rowLabels(h.Rows), h.Y), " ")), s.plain)
	limit := min(max(s.room()-gap-cell*float64(len(h.Columns))-slack, 0.3*s.room(), words), 0.55*s.room())
	var width float64
	g.labels, width, _ = s.wrapAll(rowLabels(h.Rows), s.plain, limit)
	g.title = s.wrap(h.Y, s.plain, min(limit, max(width, words)))
	g.left = s.left + max(width, g.title.width) + gap
	if most := int((s.right - g.left) / cell); most > 0 {
		parts := (len(h.Columns) + most - 1) / most
		g.across = (len(h.Columns) + parts - 1) / parts
	}
	return g
}

func (g grid) parts() int { return (len(g.Columns) + g.across - 1) / g.across }

// depth is about how tall the map would be with a value in each cell.
func (g grid) depth() float64 {
	if g.across == 0 {
		return math.Inf(1)
	}
	depth := 2 * line
	for _, b := range g.labels {
		depth += max(b.height, line) + 2
	}
	return depth * float64(g.parts())
}

// A map too wide for its values is turned, or else cut into parts. If those would not fit a page, it is shades alone.
func (h HeatMap) draw(s *sheet) {
	h.X, h.Y = cmp.Or(s.XTitle, h.X), cmp.Or(s.YTitle, h.Y)
	g := h.fit(s)
	if g.across < len(h.Columns) {
		if t := h.transposed().fit(s); t.depth() < g.depth() && (t.across == len(t.Columns) && !h.Steady || g.depth() > pageDepth) && s.widest(t.Columns, s.plain) < s.room()/3 {
			g = t
		}
	}
	shades := h.shades(s)
	// Rows with names have to be listed, however many they are.
	if g.depth() <= pageDepth || g.across > 0 && s.widest(rowLabels(g.Rows), s.plain) > 4*labelSize {
		g.drawValues(s, shades)
	} else {
		g = h.fit(s)
		g.drawShades(s, shades)
	}
	shades.key(s, g.left)
}

func (g grid) drawValues(s *sheet, shades shades) {
	width := (s.right - g.left) / float64(g.across)
	pitch := s.flex(g.parts()*len(g.Rows), min(max(12, 20-float64(g.parts()*len(g.Rows))/3), 0.8*width), line+1)
	for first := 0; first < len(g.Columns); first += g.across {
		last := min(first+g.across, len(g.Columns))
		x := func(i int) float64 { return g.left + float64(i-first)*width }
		s.caption(g.X, g.left, x(last))
		heads, _, height := s.wrapAll(g.Columns[first:last], s.plain, width-gap+slack)
		s.y += max(height, g.title.height)
		s.hang(g.title, xy(s.left, s.y-g.title.height), flushLeft)
		for i, b := range heads {
			s.hang(b, xy(x(first+i)+width/2, s.y-b.height), centred)
		}
		s.y += 2
		for r, row := range g.Rows {
			height := max(pitch, g.labels[r].height+2)
			g.label(s, r, s.y+height/2)
			for i := first; i < last; i++ {
				v, cell := row.Values[i], rect(x(i), s.y, x(i+1), s.y+height).Grown(-0.4)
				t, c := s.plain, shades.of(v)
				if t.Color = on(c); c == paper {
					s.Outline(canvas.Pen{Color: s.grid, Width: hairline}, cell.Grown(-hairline/2).Corners()...)
				} else {
					s.Fill(c, cell.Corners()...)
				}
				s.figure(v, t, cell.Centre(), centred)
			}
			s.y += height
		}
		s.y += 6
	}
}

// label sets a row's label: a number by its cells, and a name by the margin.
func (g grid) label(s *sheet, row int, y float64) {
	if slices.ContainsFunc(g.labels, func(b block) bool { return b.width > 3*labelSize }) {
		s.beside(g.labels[row], xy(s.left, y), flushLeft)
	} else {
		s.beside(g.labels[row], xy(g.left-gap, y), flushRight)
	}
}

func (g grid) drawShades(s *sheet, shades shades) {
	width := (s.right - g.left) / float64(len(g.Columns))
	height := s.flex(1, min(max(width, 3)*float64(len(g.Rows)), s.room()), 40) / float64(len(g.Rows))
	s.caption(g.X, g.left, s.right)
	s.hang(g.title, xy(s.left, s.y), flushLeft)
	s.y += max(g.title.height, line)
	ticks := make([]tick, len(g.Columns))
	for i, name := range g.Columns {
		ticks[i] = tick{g.left + (float64(i)+0.5)*width, name}
	}
	ticks = slices.DeleteFunc(s.thinned(ticks, numbering(g.Columns)), func(t tick) bool { return s.span(t).Left < g.left-gap })
	s.labelTicks(ticks, s.y-line)
	s.markTicks(ticks, s.y, s.y+3)
	s.y += 3
	free, bottom := s.y-3, s.y+height*float64(len(g.Rows))
	number, stride := numbering(rowLabels(g.Rows)), int(Scale{Whole: true}.axis(0, float64(len(g.Rows)), int(float64(len(g.Rows))*height/line)).step)
	for r, row := range g.Rows {
		if middle, half := s.y+height/2, g.labels[r].height/2; middle-half >= free && middle+half <= bottom+line/2 && number(r)%stride == 0 {
			g.label(s, r, middle)
			s.rule(s.ink, xy(g.left-2.5, middle), xy(g.left, middle))
			free = middle + half
		}
		// Each run of one shade reaches the far corner, under those that follow, so that no seam shows.
		for i, v := range row.Values {
			if i == 0 || shades.of(v) != shades.of(row.Values[i-1]) {
				s.Fill(shades.of(v), rect(g.left+float64(i)*width, s.y, s.right, min(s.y+height+1, bottom)).Corners()...)
			}
			if v.State != Plain {
				s.note("White cells are impossible, never came up or have no value")
			}
		}
		s.y += height
	}
	s.y += 6
	s.note("The cells are too many to print their values")
}

// numbering counts labels from the first one's own number, if it has one, so that those kept by thinning are round.
func numbering(labels []string) func(i int) int {
	first, err := strconv.Atoi(labels[0])
	if err != nil {
		first = 0
	}
	return func(i int) int { return first + i }
}

func (h HeatMap) describe() string {
	return describeRows("A heat map", h.Y, h.Rows, prefixed(strings.TrimSpace("at "+h.X)+" ", h.Columns))
}
