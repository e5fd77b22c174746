package dice_test

import (
	"fmt"

	"portent/rules"
	"portent/rules/core/dice"
)

// Four d10s succeed on 8 or more. With no success, any 1 is a botch.
func Example() {
	type count struct{ hits, ones int }
	counts := dice.Pool[count]{
		Dice: 4, Die: rules.Die(10),
		Score: func(face int) count { return count{hits: rules.Count(face >= 8), ones: rules.Count(face == 1)} },
		Add:   func(a, b count) count { return count{a.hits + b.hits, a.ones + b.ones} },
	}.Dist()
	outcomes := dice.Map(counts, func(c count) string {
		switch {
		case c.hits > 0:
			return "success"
		case c.ones > 0:
			return "botch"
		}
		return "failure"
	})
	for outcome, p := range outcomes.All() {
		fmt.Printf("%s %.4f\n", outcome, p)
	}

	roll := outcomes.Roll("Four dice", func(outcome string) string { return outcome }) // a step calls roll.Throw(t)
	typed, _ := roll.Read("1 4 7 2")
	fmt.Println(roll.TextOf(typed), "from", roll.Reads)
	// Output:
	// botch 0.1105
	// success 0.7599
	// failure 0.1296
	// botch from all 4 faces
}
