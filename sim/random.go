package sim

import (
	"crypto/sha256"
	"encoding/binary"
	"math/bits"

	"portent/rules"
)

// A generator is xoshiro256++ (Blackman and Vigna). It is a value, so that a hot loop can keep it in registers.
type generator struct{ a, b, c, d uint64 }

func (g generator) next() (generator, uint64) {
	c, d := g.c^g.a, g.d^g.b
	return generator{g.a ^ d, g.b ^ c, c ^ g.b<<17, bits.RotateLeft64(d, 45)}, bits.RotateLeft64(g.a+g.d, 23) + g.a
}

// streams gives each block of a job's trials a generator of its own, unrelated to any other's.
type streams [sha256.Size]byte

func newStreams(seed uint64, key string) streams {
	return sha256.Sum256(append(binary.LittleEndian.AppendUint64(nil, seed), key...))
}

func (s *streams) block(i int64) generator {
	var text [sha256.Size + 8]byte
	copy(text[:], s[:])
	binary.LittleEndian.PutUint64(text[sha256.Size:], uint64(i))
	sum := sha256.Sum256(text[:])
	word := func(i int) uint64 { return binary.LittleEndian.Uint64(sum[8*i:]) }
	return generator{word(0), word(1), word(2), word(3)}
}

// dice rolls at random.
type dice struct{ generator }

// NewDice returns a roller whose results follow from a seed, a key and a number.
func NewDice(seed uint64, key string, number int64) rules.Roller {
	s := newStreams(seed, key)
	return &dice{s.block(number)}
}

// Roll implements rules.Roller.
func (d *dice) Roll(r *rules.Roll) int {
	g, random := d.next()
	d.a, d.b, d.c, d.d = g.a, g.b, g.c, g.d // field by field, which spares a copy by way of the stack
	if value, ok := r.Dist.QuickPick(random); ok {
		return value
	}
	return r.Dist.Pick(random)
}

// uniform is from 0 and below 1.
func (d *dice) uniform() float64 {
	var random uint64
	d.generator, random = d.next()
	return float64(random>>11) / (1 << 53)
}

// countOnes counts the ones in so many random words. They come from wyrand (Wang Yi), whose state is one word and which
// takes half the time of a generator. Each call must have a fresh random seed.
func countOnes(seed uint64, words uint32) (ones int) {
	const step = 0xa0761d6478bd642f
	word := func(state uint64) uint64 {
		high, low := bits.Mul64(state, state^0xe7037ed1a0b428db)
		return high ^ low
	}
	for ; words >= 2; words -= 2 {
		a, b := word(seed), word(seed+step)
		ones, seed = ones+bits.OnesCount64(a)+bits.OnesCount64(b), seed+step+step
	}
	if words == 1 {
		ones += bits.OnesCount64(word(seed))
	}
	return ones
}
