package sim

import "slices"

// weights hold what has been learned. Each tile has one for the worth of its cases and, after it, one for the advantage of
// each option. Tiles are hashed into them, so some share.
type weights struct {
	all []float32
	// A worth is base plus unit times the sum of weights or, if the aim is a chance, the logistic function of that sum.
	isChance   bool
	base, unit float64
}

// weightCount is a power of two.
const weightCount = 1 << 18

// sums gives the sum of some tiles' own weights, and puts in advantages that for each option.
func (w *weights) sums(tiles, places []uint32, advantages []float64) (own float64) {
	all := (*[weightCount]float32)(w.all)
	sum := func(a, b uint32) (float64, float64) { // two at once, so that neither addition waits for the other
		var ofA, ofB float32
		for _, tile := range tiles {
			ofA, ofB = ofA+all[(tile+a)%weightCount], ofB+all[(tile+b)%weightCount]
		}
		return float64(ofA), float64(ofB)
	}
	own, advantages[0] = sum(0, places[0])
	for i := 1; i < len(places); i += 2 {
		next := min(i+1, len(places)-1)
		advantages[i], advantages[next] = sum(places[i], places[next])
	}
	return own
}

func (w *weights) add(tiles []uint32, place uint32, amount float64) {
	all, each := (*[weightCount]float32)(w.all), float32(amount)
	for _, tile := range tiles {
		all[(tile+place)%weightCount] += each
	}
}

// worth is what a sum of weights stands for.
func (w *weights) worth(sum float64) float64 {
	x := w.base + float64(w.unit*sum)
	if !w.isChance {
		return x
	}
	// This is nearly e to the -x. Unlike math.Exp, it is the same on every processor.
	odds := max(0, 1-x/64)
	for range 6 {
		odds *= odds
	}
	return 1 / (1 + float64(odds))
}

// preferred is the option with the greatest advantage, or the habit if that is nearly as good.
func preferred(advantages []float64, habit int) int {
	const margin = 1e-3
	if most := slices.Max(advantages); most > advantages[habit]+margin {
		return slices.Index(advantages, most)
	}
	return habit
}
