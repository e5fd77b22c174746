package sim

import (
	"math"
	"slices"

	"portent/rules"
)

// A tile is a region of what a player may know at a choice, such as "hp 4 to 7 and mana 2 to 3". Each case lies in some
// dozens of overlapping tiles, and what is learned of it is shared among them, so it carries over to cases nearby.

// The widths of tiles, in standard deviations of a fact, but for the exact one.
const (
	exactly = iota
	finely
	coarsely
	widths
)

var tileWidths = [widths]float64{finely: 0.5, coarsely: 1.3}

const (
	mostFacts   = 32 // of one choice that have tiles of every width
	mostPaired  = 9  // of those, the last ones, that are tiled in pairs
	mostChoices = 256
	wholeTiles  = 4 // coarse tilings of all the facts at once
)

// A layout is what some first trials showed of each choice, by its name.
type layout map[string]*choiceLayout

type choiceLayout struct {
	options []string
	facts   []factLayout
	paired  []int // indexes in facts
}

type factLayout struct {
	name   string
	first  rules.Fact
	varies bool
	spread moments
	per    [widths]float64 // tiles in one unit, or 0 for a tile to each value
}

// moments sums up some numbers.
type moments struct{ n, mean, squares float64 }

func (m *moments) add(x float64) {
	m.n++
	before := x - m.mean
	m.mean += before / m.n
	m.squares += float64(before * (x - m.mean))
}

func (m moments) sd() float64 { return math.Sqrt(m.squares / max(1, m.n)) }

func (l layout) note(c Case) {
	if l[c.Choice.Name] == nil && len(l) < mostChoices {
		l[c.Choice.Name] = &choiceLayout{}
	}
	own := l[c.Choice.Name]
	if own == nil {
		return
	}
	for _, option := range c.Choice.Options {
		if !slices.Contains(own.options, option.Name) {
			own.options = append(own.options, option.Name)
		}
	}
	for _, f := range c.Known() {
		i := own.find(f.Name, 0)
		if i < 0 && len(own.facts) < mostFacts {
			i, own.facts = len(own.facts), append(own.facts, factLayout{name: f.Name, first: f})
		}
		if i >= 0 {
			own.facts[i].spread.add(float64(f.Value))
			own.facts[i].varies = own.facts[i].varies || f != own.facts[i].first
		}
	}
}

// settle fixes the tiles from all that was noted.
func (l layout) settle() {
	for _, own := range l {
		for i := range own.facts {
			f := &own.facts[i]
			for w, width := range tileWidths {
				if units := float64(width * f.spread.sd()); units > 1 {
					f.per[w] = 1 / units
				}
			}
			if f.varies {
				own.paired = append(own.paired, i)
			}
		}
		own.paired = own.paired[max(0, len(own.paired)-mostPaired):]
	}
}

// find gives the index of a fact, or -1. It looks at a likely place first.
func (l *choiceLayout) find(name string, likely int) int {
	if likely < len(l.facts) && l.facts[likely].name == name {
		return likely
	}
	return slices.IndexFunc(l.facts, func(f factLayout) bool { return f.name == name })
}

func mix(a, b uint64) uint64 {
	h := (a ^ b) * 0x9e3779b97f4a7c15
	return h ^ h>>29 + b
}

func hashText(text string) uint64 {
	h := uint64(len(text))
	for i := range len(text) {
		h = (h ^ uint64(text[i])) * 0x100000001b3
	}
	return h
}

// A tiler finds the tiles of cases, on one goroutine.
type tiler struct {
	layout  layout
	choices map[*rules.Choice]*tiledChoice
	values  [mostFacts]float64
	codes   [mostFacts]uint64 // of the exact values; 0 if not known
}

// A tiledChoice is what holds for a choice whatever the facts.
type tiledChoice struct {
	*choiceLayout
	seed   uint64
	places []uint32 // by option: where its weight is, after that of the tile itself
}

func newTiler(l layout) *tiler {
	return &tiler{layout: l, choices: map[*rules.Choice]*tiledChoice{}}
}

func (t *tiler) choice(c *rules.Choice) *tiledChoice {
	if tiled := t.choices[c]; tiled != nil {
		return tiled
	}
	tiled := &tiledChoice{choiceLayout: t.layout[c.Name], seed: hashText(c.Name)}
	if tiled.choiceLayout == nil {
		tiled.choiceLayout = &choiceLayout{}
	}
	for _, option := range c.Options {
		place := uint32(1 + slices.Index(tiled.options, option.Name))
		if place == 0 {
			place = uint32(mix(hashText(option.Name), 1)) | 1<<10
		}
		tiled.places = append(tiled.places, place)
	}
	if len(t.choices) > 16*mostChoices {
		clear(t.choices)
	}
	t.choices[c] = tiled
	return tiled
}

// code tells apart the tiles of a fact at a width, in a tiling that is moved along by a share of that.
func (t *tiler) code(f *factLayout, i, width int, shift float64) uint64 {
	if f.per[width] == 0 || t.codes[i] == 0 {
		return t.codes[i]
	}
	return uint64(int64(math.Floor(float64(t.values[i]*f.per[width])+shift)))<<1 | 1
}

// appendTiles adds the tiles of a case, the last of which it has to itself. It also gives the places of its options.
func (t *tiler) appendTiles(tiles []uint32, c Case) (_, places []uint32) {
	l := t.choice(c.Choice)
	tiling := l.seed
	add := func(code uint64) {
		tiling += 0x632be59bd9b4e019
		tiles = append(tiles, uint32(mix(tiling, code)>>32))
	}
	clear(t.codes[:len(l.facts)])
	habit := uint64(l.places[c.Habit])
	whole, i := habit, -1
	for _, f := range c.Known() {
		code := mix(uint64(f.Value), hashText(f.Text)+1) | 1
		whole = mix(whole, code)
		if i = l.find(f.Name, i+1); i >= 0 {
			t.values[i], t.codes[i] = float64(f.Value), code
		} else {
			tiles = append(tiles, uint32(mix(l.seed+hashText(f.Name), code)>>32))
		}
	}
	add(0)
	add(habit)
	for i := range l.facts {
		f := &l.facts[i]
		add(t.codes[i])
		for width := finely; width < widths; width++ {
			if f.per[width] != 0 {
				add(t.code(f, i, width, 0.5))
			}
		}
	}
	shift := 0.0
	nextShift := func() float64 { // steps of the golden ratio spread the tilings evenly
		if shift += math.Phi - 1; shift >= 1 {
			shift--
		}
		return shift
	}
	for n, i := range l.paired {
		for _, j := range l.paired[:n] {
			a, b := &l.facts[i], &l.facts[j]
			for width := finely; width < widths; width++ {
				if width == finely || a.per[width] != 0 || b.per[width] != 0 {
					add(mix(mix(1, t.code(a, i, width, nextShift())), t.code(b, j, width, nextShift())))
				}
			}
		}
	}
	for range wholeTiles {
		code := uint64(0)
		for _, i := range l.paired {
			code = mix(code, t.code(&l.facts[i], i, coarsely, nextShift()))
		}
		add(code)
	}
	add(whole)
	return tiles, l.places
}
