package dice

import (
	"fmt"
	"slices"
	"strings"

	"portent/rules"
)

// A Pool is some like dice, and what they are worth. The zero T is the worth of no dice.
type Pool[T comparable] struct {
	Dice int
	Die  *rules.Dist // such as rules.Die(10)

	// Score is what a die that shows a face is worth.
	Score func(face int) T
	// ScoreAlike takes the place of Score where matching dice matter: it is what all the dice that show a face are worth.
	ScoreAlike func(face, count int) T
	// Add puts two worths together, and must not care in what order. The sooner it forgets what no rule reads, such as
	// successes past a cap, the quicker the pool is listed.
	Add func(a, b T) T

	// Keeps, if not nil, are the keeps and drops that say which dice count.
	Keeps []Modifier

	// Explodes says which faces bring an extra die, which may explode in turn. It cannot go with keeping or ScoreAlike.
	Explodes func(face int) bool
	// ScoreExtra takes the place of Score for extra dice. It is optional.
	ScoreExtra func(face int) T
}

// Sum is a pool whose worth is the total of its faces.
func Sum(n int, die *rules.Dist) Pool[int] {
	return Pool[int]{Dice: n, Die: die, Score: func(face int) int { return face }, Add: func(a, b int) int { return a + b }}
}

// Dist gives what the pool can be worth. It reads the faces of all the dice with spaces between, and then those of
// any extra dice; a d10's 0 is its 10. Three or more need no spaces. It never reads a lone number as a face, since
// that may as well mean the worth.
func (p Pool[T]) Dist() *Dist[T] {
	var d *Dist[T]
	switch {
	case p.ScoreAlike == nil && p.Keeps == nil:
		d = p.dieByDie()
	case p.Explodes == nil:
		d = p.faceByFace()
	default:
		panic("dice: a Pool that explodes cannot keep dice or score them alike")
	}
	what := ""
	if p.Dice > 1 {
		if what = fmt.Sprintf("all %d faces", p.Dice); !p.readsDigits() || p.Explodes != nil {
			what += " with spaces between"
		}
		if p.Explodes != nil {
			what += ", and then those of any extra dice"
		}
	}
	d.readers, d.fault = []reader[T]{{what, p.read}}, func(text string) string {
		_, fault := p.faces(text)
		return fault
	}
	return d
}

func (p Pool[T]) dieByDie() *Dist[T] {
	var none T
	sum, die := Always(none), p.oneDie()
	for range p.Dice {
		sum = Combine(sum, die, p.Add)
	}
	return sum
}

// oneDie gives the worth of one die, with all the extra dice that it brings.
func (p Pool[T]) oneDie() *Dist[T] {
	var none T
	var landed builder[T]
	for rolling, score := Always(none), p.Score; len(rolling.values) > 0; score = p.scoreExtra {
		var again builder[T]
		for worth, chance := range rolling.All() {
			for _, f := range p.Die.Faces() {
				switch next, both := p.Add(worth, score(f.Value)), float64(chance*f.P); {
				case !p.explodes(f.Value) || p.settled(next):
					landed.add(next, both)
				case both < negligible:
					landed.rest += both
				default:
					again.add(next, both)
				}
			}
		}
		rolling = again.dist()
	}
	return landed.dist()
}

func (p Pool[T]) explodes(face int) bool { return p.Explodes != nil && p.Explodes(face) }

func (p Pool[T]) scoreExtra(face int) T {
	if p.ScoreExtra == nil {
		return p.Score(face)
	}
	return p.ScoreExtra(face)
}

// settled reports whether no extra die could change a worth, as when successes have reached a cap.
func (p Pool[T]) settled(worth T) bool {
	return !slices.ContainsFunc(p.Die.Faces(), func(f rules.Face) bool { return p.Add(worth, p.scoreExtra(f.Value)) != worth })
}

// faceByFace goes up through the faces, and asks at each how many of the dice that have none yet show it.
func (p Pool[T]) faceByFace() *Dist[T] {
	var none T
	faces := p.Die.Faces()
	worths := make([]builder[T], p.Dice+1) // by the number of dice that have a face
	worths[0].add(none, 1)
	for i, f := range faces {
		higher := 0.0
		for _, later := range faces[i+1:] {
			higher += later.P
		}
		for placed := p.Dice - 1; placed >= 0; placed-- {
			from, chances := &worths[placed], binomial(p.Dice-placed, f.P, higher)
			for count := 1; count < len(chances); count++ {
				for j, worth := range from.values.List {
					if higher > 0 || placed+count == p.Dice {
						worths[placed+count].add(p.addAlike(worth, f.Value, placed, count), float64(from.faces[j].P*chances[count]))
					}
				}
			}
			for j := range from.faces {
				from.faces[j].P *= chances[0]
			}
		}
	}
	return worths[p.Dice].dist()
}

// addAlike adds those that are kept of count dice with one face, when so many show a lower one.
func (p Pool[T]) addAlike(worth T, face, lower, count int) T {
	from, to := window(p.Keeps, p.Dice)
	from, to = max(from, lower), min(to, lower+count)
	if p.ScoreAlike != nil && to > from {
		return p.Add(worth, p.ScoreAlike(face, to-from))
	}
	for range to - from {
		worth = p.Add(worth, p.Score(face))
	}
	return worth
}

// readsDigits reports whether the faces may be typed as one number, which no total could be mistaken for.
func (p Pool[T]) readsDigits() bool {
	low, high := p.Die.Ends()
	return p.Dice >= 3 && low >= 1 && high <= 10
}

// faces reads those of all the dice, or says what is wrong with them. Text that is not two or more numbers gives neither.
func (p Pool[T]) faces(text string) (faces []int, fault string) {
	if digits := strings.TrimSpace(text); p.readsDigits() && len(digits) == p.Dice && !strings.Contains(digits, " ") {
		text = strings.Join(strings.Split(digits, ""), " ")
	}
	if faces, _ = ParseFaces(text); len(faces) < 2 {
		return nil, ""
	}
	due := p.Dice
	for i, face := range faces {
		if face == 0 && !p.Die.Has(0) && !p.Die.Has(11) {
			faces[i] = 10
		}
		if !p.Die.Has(faces[i]) {
			return nil, fmt.Sprintf("%d is not on these dice", face)
		}
		due += rules.Count(i < due && p.explodes(faces[i]))
	}
	if len(faces) != due {
		return nil, fmt.Sprintf("that is %d faces, and the roll has %d", len(faces), due)
	}
	return faces, ""
}

func (p Pool[T]) read(text string) (worth T, ok bool) {
	faces, _ := p.faces(text)
	if faces == nil {
		return worth, false
	}
	slices.Sort(faces[:p.Dice])
	for lower := 0; lower < p.Dice; {
		count, _ := slices.BinarySearch(faces[lower:p.Dice], faces[lower]+1)
		worth = p.addAlike(worth, faces[lower], lower, count)
		lower += count
	}
	for _, face := range faces[p.Dice:] {
		worth = p.Add(worth, p.scoreExtra(face))
	}
	return worth, true
}

// binomial gives the chance of each number of hits in n tries, where a hit and a miss are as likely as hit is to miss.
// It works outward from the likeliest count, so that only the tails can underflow.
func binomial(n int, hit, miss float64) []float64 {
	chances := make([]float64, n+1)
	peak := min(n, int(float64(n+1)*(hit/(hit+miss))))
	chances[peak] = 1
	total := 1.0
	for k := peak; k < n; k++ {
		chances[k+1] = float64(chances[k] * (float64(n-k) / float64(k+1)) * (hit / miss))
		total += chances[k+1]
	}
	for k := peak; k > 0; k-- {
		chances[k-1] = float64(chances[k] * (float64(k) / float64(n-k+1)) * (miss / hit))
		total += chances[k-1]
	}
	for k := range chances {
		chances[k] /= total
	}
	return chances
}
