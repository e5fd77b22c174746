package dice

import "portent/rules"

const (
	// Widest is the most results in one listed distribution.
	Widest = 1_000_000

	sparseWork = 40  // for a face that goes through a map
	setupWork  = 200 // for each distribution made, however small
)

// A Budget is what is left for listing dice whose size a user decides. It counts work and not time, so that a run is
// repeatable. Its methods give up by a panic, and so are called only inside Try.
type Budget struct {
	Work  int // about a nanosecond each
	Faces int // room for results, at 16 bytes each
}

type tooLarge struct{}

// GiveUp ends the Try that it is called in.
func GiveUp() { panic(tooLarge{}) }

// Spend is called before the work is done.
func (b *Budget) Spend(work, faces int) {
	if work += setupWork; work > b.Work || faces > b.Faces {
		GiveUp()
	}
	b.Work, b.Faces = b.Work-work, b.Faces-faces
}

// Try reports whether list finished without giving up.
func Try(list func()) (ok bool) {
	defer func() {
		if cause := recover(); cause != nil && cause != (tooLarge{}) {
			panic(cause)
		}
	}()
	list()
	return true
}

// List returns what list makes, or nil if it gives up or leaves too much unlisted. Only the result then takes room.
func (b *Budget) List(list func() *rules.Dist) (d *rules.Dist) {
	room := b.Faces
	listed := Try(func() { d = list() })
	if b.Faces = room; !listed || d.Rest() > rules.MaxRest/2 {
		return nil
	}
	b.Faces -= len(d.Faces())
	return d
}

func (b *Budget) binomial(n int, hit, miss float64) []float64 {
	b.Spend(8*n, 0)
	return binomial(n, hit, miss)
}
