package chart

import (
	"math"
	"strings"

	"portent/reports/chart/canvas"
	"portent/rules"
	"portent/rules/core/generic"
)

// A Tornado has bars from a figure as it stands to what it becomes when a setting is moved down, and up.
type Tornado struct {
	Scale Scale
	Now   Value
	Rows  []Swing
}

// A Swing is one setting's row of a Tornado.
type Swing struct {
	Label string
	Sides [2]Side // down, then up
}

// A Side is a figure at one value of a setting. It has no bar if it is Missing.
type Side struct {
	Setting string
	Value
}

func (s Side) String() string { return s.Setting + ": " + s.Text }

func (t Tornado) values() []Value {
	all := []Value{t.Now}
	for _, row := range t.Rows {
		all = append(all, row.Sides[0].Value, row.Sides[1].Value)
	}
	return all
}

func (t Tornado) check() error { return checkValues(1+2*len(t.Rows), t.values()) }

// A tornado needs no axis: each bar ends in its setting and its figure.
func (t Tornado) draw(s *sheet) {
	fills := [2]fill{{color: s.ramp[len(s.ramp)/3]}, {color: s.ramp[len(s.ramp)*4/5]}}
	s.legend([]string{"A step down", "A step up"}, 10, func(i int, in box) { s.paint(fills[i], in) })
	var reach, words [2]float64 // left of the figure as it stands, and right of it
	for _, row := range t.Rows {
		for _, side := range row.Sides {
			if side.known() {
				i := t.way(side)
				reach[i] = max(reach[i], math.Abs(side.Number-t.Now.Number))
				words[i] = max(words[i], min(s.measure(side.String(), s.plain)+slack, s.room()/4)+gap)
			}
		}
	}
	labels, width, _ := s.wrapAll(generic.Map(t.Rows, func(r Swing) string { return r.Label }), s.plain, 0.27*s.room())
	left := s.left + width + 2*gap
	unit := (s.right - left - words[0] - words[1]) / max(reach[0]+reach[1], 1e-300)
	middle := left + words[0] + float64(unit*reach[0])
	s.caption("Now "+t.Now.Text, middle, middle)
	s.note(t.Now.Key)
	top, padding := s.y, s.flex(len(t.Rows), 6, 1)
	for r, row := range t.Rows {
		s.rule(s.grid, xy(s.left, s.y), xy(s.right, s.y))
		var ends [2]block
		var depth, above [2]float64 // of the bars each way, and of those over each bar
		for i, side := range row.Sides {
			if way := t.way(side); side.known() {
				ends[i], above[i] = s.wrap(side.String(), s.plain, words[way]-gap), depth[way]
				depth[way] += ends[i].height
			}
		}
		height := max(labels[r].height, depth[0], depth[1]) + padding
		s.beside(labels[r], xy(s.left, s.y+height/2), flushLeft)
		for i, side := range row.Sides {
			if way := t.way(side); side.known() {
				y, end := s.y+(height-depth[way]+ends[i].height)/2+above[i], middle+float64(unit*(side.Number-t.Now.Number))
				s.paint(fills[i], rect(min(middle, end), y-4, max(middle, end), y+4))
				s.beside(ends[i], xy(end+[2]float64{-gap, gap}[way], y), [2]anchor{flushRight, flushLeft}[way])
				s.note(side.Key)
			}
		}
		s.y += height
	}
	s.rule(s.grid, xy(s.left, s.y), xy(s.right, s.y))
	s.Line(canvas.Pen{Color: s.ink, Width: 0.7}, xy(middle, top-1), xy(middle, s.y))
	s.note("Each bar ends in the setting's new value, and the figure there")
}

// way is 0 for a bar that goes left, and 1 for one that goes right.
func (t Tornado) way(side Side) int { return rules.Count(side.Number >= t.Now.Number) }

func (t Tornado) describe() string {
	told := []string{"A tornado chart, with the widest swing first", t.Scale.Title + " is now " + t.Now.spoken()}
	for _, row := range t.Rows[:min(len(t.Rows), recited/2)] {
		var sides []string
		for _, side := range row.Sides {
			if side.known() {
				sides = append(sides, side.spoken()+" at "+side.Setting)
			}
		}
		told = append(told, named(row.Label, strings.Join(sides, ", ")))
	}
	return sentences(told)
}
