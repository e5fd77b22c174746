package dice

import (
	"fmt"
	"math"
	"math/bits"
	"testing"

	"portent/rules"
)

func TestHandsAgainstEverySubset(t *testing.T) {
	kinds, cards := []Cards{{"a", 3}, {"b", 1}, {"c", 4}, {"d", 2}}, "aaabccccdd"
	for n := 1; n <= len(cards); n++ {
		counts, total := map[string]float64{}, 0.0
		for subset := range uint(1) << len(cards) {
			hand := ""
			for i := range cards {
				if subset>>i&1 == 1 {
					hand += " " + cards[i:i+1]
				}
			}
			if bits.OnesCount(subset) == n {
				counts[hand[1:]]++
				total++
			}
		}
		roll := NewDeck("", kinds, n).roll
		for _, face := range roll.Dist.Faces() {
			if hand := roll.TextOf(face.Value); math.Abs(face.P-counts[hand]/total) > 1e-15 {
				t.Errorf("%s has the chance %v, want %v", hand, face.P, counts[hand]/total)
			}
		}
		if len(roll.Dist.Faces()) != len(counts) || countHands(kinds, n) != float64(len(counts)) {
			t.Errorf("%d cards give %d hands, want %d", n, len(roll.Dist.Faces()), len(counts))
		}
	}
}

type lastFace struct{}

func (lastFace) Roll(r *rules.Roll) int { return r.Dist.Faces()[len(r.Dist.Faces())-1].Value }

func TestALargeDeckIsDrawnWithoutReplacement(t *testing.T) {
	kinds := make([]Cards, 60)
	for i := range kinds {
		kinds[i] = Cards{fmt.Sprint(i), 2}
	}
	if hand := NewDeck("", kinds, 5).Draw(nil, &rules.Table{Roller: lastFace{}}); fmt.Sprint(hand) != "[57 58 58 59 59]" {
		t.Errorf("the hand is %v", hand)
	}
}
