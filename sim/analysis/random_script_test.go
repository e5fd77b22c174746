package analysis

import (
	"fmt"
	"slices"
	"strings"

	"pgregory.net/rapid"
)

// This file makes random scripts. Each is both Starlark and a game tree, which is worked out with none of the engines' code.

// A tree is all that can happen: a roll if it has chances, else a choice if it has branches, else an ending.
type tree struct {
	chances  []float64
	branches []*tree
	habit    int
	ending   ending
}

// An ending has the measures of a resolution or a sequence.
type ending struct{ wins, castings, score, a, b, burns int }

// mean is the mean worth of the endings, by the habits or under best play.
func (t *tree) mean(worth func(ending) float64, best bool) float64 {
	if t.branches == nil {
		return worth(t.ending)
	}
	if t.chances == nil && !best {
		return t.branches[t.habit].mean(worth, best)
	}
	var means []float64
	for _, branch := range t.branches {
		means = append(means, branch.mean(worth, best))
	}
	if t.chances == nil {
		return slices.Max(means)
	}
	sum := 0.0
	for i, chance := range t.chances {
		sum += chance * means[i]
	}
	return sum
}

// A scope is what a script has at one place.
type scope struct {
	x, y, cap int
	a, b      int  // the tallies
	byHabit   bool // inside play
}

// A block is some statements. Run gives the tree of those and of what comes next. Paths is at least its number of paths.
type block struct {
	lines []string
	run   func(s scope, next func(scope) *tree) *tree
	paths int
}

func (b block) then(after block) block {
	return block{slices.Concat(b.lines, after.lines), func(s scope, next func(scope) *tree) *tree {
		return b.run(s, func(s scope) *tree { return after.run(s, next) })
	}, b.paths * after.paths}
}

func (b block) indented() []string {
	return strings.Split("    "+strings.Join(b.lines, "\n    "), "\n")
}

func plainLine(text string, change func(*scope)) block {
	return block{[]string{text}, func(s scope, next func(scope) *tree) *tree {
		change(&s)
		return next(s)
	}, 1}
}

// rolledLine sets y to one of some equally likely values.
func rolledLine(text string, values ...int) block {
	distinct := slices.Compact(slices.Sorted(slices.Values(values)))
	return block{[]string{"y = " + text}, func(s scope, next func(scope) *tree) *tree {
		t := &tree{}
		for _, s.y = range distinct {
			others := len(slices.DeleteFunc(slices.Clone(values), func(v int) bool { return v == s.y }))
			t.chances, t.branches = append(t.chances, float64(len(values)-others)/float64(len(values))), append(t.branches, next(s))
		}
		return t
	}, len(distinct)}
}

// A writer draws the parts of one script.
type writer struct {
	*rapid.T
	tallies bool
	choices int
	helper  *block // the body of a function
	played  *block // the step of another script
}

func (w *writer) upTo(most int) int { return rapid.IntRange(0, most).Draw(w.T, "number") }

func (w *writer) block(depth, paths int) block {
	b := w.statement(depth, paths)
	for range w.upTo(3) {
		b = b.then(w.statement(depth, paths/b.paths))
	}
	return b
}

// statement draws one that has no more than so many paths.
func (w *writer) statement(depth, paths int) block {
	for {
		if b := w.anyStatement(depth, paths); b.paths <= max(1, paths) {
			return b
		}
	}
}

func (w *writer) anyStatement(depth, paths int) block {
	kinds := []block{
		rolledLine(`roll("1d3")`, 1, 2, 3).then(plainLine("x = (x + y) % 4", func(s *scope) { s.x = (s.x + s.y) % 4 })),
		rolledLine(`int(chance(0.25))`, 0, 0, 0, 1),
		rolledLine(`sum(draw([0, 1, 1, 2], 2))`, 1, 1, 2, 2, 3, 3),
		rolledLine(`max(faces("2d2"))`, 1, 2, 2, 2),
		plainLine("x, y = y, x", func(s *scope) { s.x, s.y = s.y, s.x }),
	}
	if w.tallies {
		kinds = append(kinds, plainLine("tally(a = y)", func(s *scope) { s.a += s.y }),
			plainLine("tally(b = 1, a = x > 1)", func(s *scope) { s.b, s.a = s.b+1, s.a+min(1, s.x/2) }))
	}
	if w.helper != nil {
		kinds = append(kinds, w.call())
	}
	if w.played != nil {
		kinds = append(kinds, w.play())
	}
	if depth == 0 || paths < 2 || w.upTo(1) == 0 {
		return rapid.SampledFrom(kinds).Draw(w.T, "statement")
	}
	switch body := w.block(depth-1, paths/2); w.upTo(4) {
	case 0:
		return branch(body, "y >= p.cap", func(s scope) bool { return s.y >= s.cap })
	case 1:
		twice := body.then(body)
		return block{append([]string{"for _ in range(2):"}, body.indented()...), twice.run, twice.paths}
	case 2:
		return whileLoop(body, depth)
	default:
		return w.choice(body)
	}
}

func branch(body block, condition string, holds func(scope) bool) block {
	return block{append([]string{"if " + condition + ":"}, body.indented()...), func(s scope, next func(scope) *tree) *tree {
		if holds(s) {
			return body.run(s, next)
		}
		return next(s)
	}, body.paths}
}

func whileLoop(body block, depth int) block {
	once := branch(body, "", func(s scope) bool { return s.x < 2 })
	head := fmt.Sprintf("i%d = 0\nwhile i%[1]d < 2 and x < 2:\n    i%[1]d += 1", depth)
	return block{append(strings.Split(head, "\n"), body.indented()...), once.then(once).run, body.paths * body.paths}
}

func (w *writer) choice(body block) block {
	w.choices++
	habit := w.upTo(1)
	head := fmt.Sprintf(`if choose("Q%d?", ["no", "yes"], habit = %q) == "yes":`, w.choices, []string{"no", "yes"}[habit])
	return block{append([]string{head}, body.indented()...), func(s scope, next func(scope) *tree) *tree {
		t := &tree{branches: []*tree{next(s), body.run(s, next)}, habit: habit}
		if s.byHabit {
			return t.branches[habit]
		}
		return t
	}, body.paths + 1}
}

func (w *writer) call() block {
	return block{[]string{"y = helper(x, y, p)"}, func(s scope, next func(scope) *tree) *tree {
		return w.helper.run(s, func(after scope) *tree {
			after.x, after.y = s.x, after.x
			return next(after)
		})
	}, w.helper.paths}
}

func (w *writer) play() block {
	return block{[]string{`got = play("played.star", cap = x)`, "y = (got.score + got.a) % 4"}, func(s scope, next func(scope) *tree) *tree {
		return w.played.run(scope{cap: s.x, byHabit: true}, func(got scope) *tree {
			after := s
			after.y = (got.x + got.a) % 4
			return next(after)
		})
	}, w.played.paths}
}

// A randomScript has a helper function, and plays another script. Its body changes x and y, which stay from 0 to 3.
type randomScript struct {
	preamble, played string
	body             block
}

func newRandomScript(t *rapid.T, tallies bool, paths int) randomScript {
	played := (&writer{T: t, tallies: true}).block(1, 4)
	w := &writer{T: t, tallies: tallies}
	helper := w.block(1, 4)
	w.helper, w.played = &helper, &played
	choice := w.choice(w.block(1, 3))
	before := w.block(2, paths/choice.paths)
	return randomScript{
		preamble: "params = {\"cap\": 2}\ndef helper(x, y, p):\n" + strings.Join(helper.indented(), "\n") + "\n    return x\n",
		played: "params = {\"cap\": 2}\ndef step(s, p):\n    x, y = 0, 0\n    tally(a = 0)\n" +
			strings.Join(played.indented(), "\n") + "\n    return done(score = x)\n",
		body: before.then(choice).then(w.block(1, paths/choice.paths/before.paths)),
	}
}

// alone is a mechanic that plays the body in each of some steps.
func (r randomScript) alone(steps int) string {
	return r.preamble + fmt.Sprintf(`labels = {"outcome": ["hit", "miss"]}
success = ["hit"]
dangers = {"Burned": "a > cap"}
prices = {"Burned": 7, "a": 0, "b": 0.5}
cost = "a"
gain = "score"
def start(p):
    return struct(left = %d, x = 0)
def step(s, p):
    x, y = s.x, 0
    tally(a = 0, b = 0)
%s
    if s.left > 1:
        return struct(left = s.left - 1, x = x)
    return done(outcome = "hit" if x >= 2 else "miss", score = y)
`, steps, strings.Join(r.body.indented(), "\n"))
}

// house is a house rule whose body gives the net of a cast.
func (r randomScript) house() string {
	return r.preamble + "extends = \"mage.cast\"\ndangers = {\"Burned\": \"net > cap\"}\nprices = {\"Burned\": 7}\n" +
		"def arete_roll(dice, difficulty, p):\n    x, y = 0, 0\n    if x > 0:\n        helper(x, y, p)\n" + strings.Join(r.body.indented(), "\n") + "\n    return x\n"
}

// castings is the tree of some castings of alone in a row, after those that came to sofar.
func (r randomScript) castings(left, steps, limit int, sofar ending) *tree {
	if left == 0 {
		return &tree{ending: sofar}
	}
	all := r.body
	for range steps - 1 {
		all = all.then(plainLine("", func(s *scope) { s.y = 0 })).then(r.body)
	}
	return all.run(scope{cap: limit}, func(s scope) *tree {
		e := sofar
		e.wins, e.castings, e.score, e.a, e.b = e.wins+s.x/2, e.castings+1, e.score+s.y, e.a+s.a, e.b+s.b
		if s.a > limit {
			e.burns++
		}
		return r.castings(left-1, steps, limit, e)
	})
}
