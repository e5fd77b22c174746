package dice

import (
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
)

// maxListedCards is the most cards, in all the distinct hands of a deck, that are listed as one roll.
const maxListedCards = 1_500_000

// Cards are the equal ones of a deck.
type Cards struct {
	Name  string
	Count int
}

// A Deck deals hands of one size, without replacement. It is safe for concurrent use.
type Deck struct {
	Bytes int // about what it takes in memory
	Work  int // in a draw, in cards looked at

	kinds []Cards
	cards int // of all kinds
	size  int
	roll  *rules.Roll // of the number of a hand; nil if the cards are drawn one by one
	hands []uint16    // size kinds for each
}

// NewDeck prepares to draw n cards, which the deck must have, from up to 1,000.
func NewDeck(name string, kinds []Cards, n int) *Deck {
	d := &Deck{kinds: kinds, size: n, Bytes: 3000 + 50*len(kinds)}
	d.cards = generic.Sum(kinds, func(kind Cards) int { return kind.Count })
	if n > 1 && countHands(kinds, n)*float64(n) > maxListedCards {
		d.Work = 4 * n * len(kinds)
		return d
	}
	var faces []rules.Face
	var deal func(hand []uint16, first, left int, p float64)
	// deal completes a hand from the kinds from first on, which have so many cards left.
	deal = func(hand []uint16, first, left int, p float64) {
		wanted := n - len(hand)
		if wanted == 0 {
			faces, d.hands = append(faces, rules.Face{Value: len(faces), P: p}), append(d.hands, hand...)
		}
		for kind := first; wanted > 0 && left >= wanted; kind++ {
			count, longer := kinds[kind].Count, hand
			for taken := 1; taken <= min(count, wanted); taken++ {
				if longer = append(longer, uint16(kind)); left-count >= wanted-taken {
					deal(longer, kind+1, left-count, float64(p*hypergeometric(left, count, wanted, taken)))
				}
			}
			p, left = p*hypergeometric(left, count, wanted, 0), left-count
		}
	}
	deal(make([]uint16, 0, n), 0, d.cards, 1)
	d.roll = &rules.Roll{Name: name, Dist: rules.NewDist(faces, 0), Text: d.tell, Read: d.read, Reads: "the cards with spaces between"}
	d.Bytes += 40*len(faces) + 2*len(d.hands)
	return d
}

// countHands is how many different hands of n cards there are.
func countHands(kinds []Cards, n int) float64 {
	ways := make([]float64, n+1)
	ways[0] = 1
	for _, kind := range kinds {
		for size := n; size > 0; size-- {
			for taken := 1; taken <= min(size, kind.Count); taken++ {
				ways[size] += ways[size-taken]
			}
		}
	}
	return ways[n]
}

// hypergeometric is the chance that so many are taken of some cards, in a draw from all.
func hypergeometric(all, some, drawn, taken int) float64 {
	p := 1.0
	for i := range taken {
		p *= float64(some-i) / float64(all-i) * (float64(drawn-i) / float64(taken-i))
	}
	for i := range some - taken { // the others are not drawn
		p *= float64(max(0, all-drawn-i)) / float64(all-taken-i)
	}
	return p
}

func (d *Deck) tell(hand int) string {
	if d.size == 0 {
		return "no cards"
	}
	return strings.Join(generic.Map(d.hands[hand*d.size:][:d.size], func(kind uint16) string { return d.kinds[kind].Name }), " ")
}

// read takes a hand's cards in any order, if no other hand has the same words.
func (d *Deck) read(text string) (hand int, ok bool) {
	words := func(text string) []string {
		return slices.Sorted(slices.Values(generic.Map(strings.Fields(text), spelling.Fold)))
	}
	typed, matches := words(text), 0
	for i := range d.roll.Dist.Faces() {
		if slices.Equal(words(d.tell(i)), typed) {
			hand, matches = i, matches+1
		}
	}
	return hand, matches == 1
}

// Draw appends the index of each card's kind, in rising order.
func (d *Deck) Draw(hand []int, t *rules.Table) []int {
	if d.roll != nil {
		for _, kind := range d.hands[t.Roll(d.roll)*d.size:][:d.size] {
			hand = append(hand, int(kind))
		}
		return hand
	}
	kinds, left := slices.Clone(d.kinds), d.cards
	for range d.size {
		var faces []rules.Face
		for i, kind := range kinds {
			if kind.Count > 0 {
				faces = append(faces, rules.Face{Value: i, P: float64(kind.Count) / float64(left)})
			}
		}
		card := t.Roll(&rules.Roll{
			Name: "draw a card", Dist: rules.NewDist(faces, 0),
			Text: func(kind int) string { return d.kinds[kind].Name }, Read: func(string) (int, bool) { return 0, false },
		})
		hand, left = append(hand, card), left-1
		kinds[card].Count--
	}
	slices.Sort(hand[len(hand)-d.size:])
	return hand
}
