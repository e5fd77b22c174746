package anydice

import (
	"slices"
	"strings"

	"portent/rules/core/dice"
	"portent/rules/core/generic"
)

// library lists the built-in functions.
func library() []*function {
	highest := func(count, kept int) int { return count - kept }
	lowest := func(int, int) int { return 0 }
	middle := func(count, kept int) int { return (count - kept + 1) / 2 }
	return []*function{
		builtin("absolute ?", "?", nil, func(m *machine, a []value) value { return m.arithmetic(dice.Distance, a[0], value{}) }),
		builtin("highest of ? and ?", "??", nil, func(m *machine, a []value) value { return m.arithmetic(dice.Higher, a[0], a[1]) }),
		builtin("lowest of ? and ?", "??", nil, func(m *machine, a []value) value { return m.arithmetic(dice.Lower, a[0], a[1]) }),
		builtin("highest ? of ?", "nd", nil, keep(highest)),
		builtin("highest ? of ? and ?", "ndd", nil, keep(highest)),
		builtin("highest ? of ? and ? and ?", "nddd", nil, keep(highest)),
		builtin("lowest ? of ?", "nd", nil, keep(lowest)),
		builtin("lowest ? of ? and ?", "ndd", nil, keep(lowest)),
		builtin("lowest ? of ? and ? and ?", "nddd", nil, keep(lowest)),
		builtin("middle ? of ?", "nd", nil, keep(middle)),
		builtin("count ? in ?", "ss", countDice, count),
		builtin("? contains ?", "sn", containsDice, contains),
		builtin("sort ?", "s", sumOfDice, sort),
		builtin("reverse ?", "s", sumOfDice, reverse),
		builtin("maximum of ?", "d", nil, maximum),
		builtin("explode ?", "d", nil, explode),
	}
}

func builtin(pattern, kinds string, shortcut func(*machine, []value) *die, run func(*machine, []value) value) *function {
	return &function{
		pattern: pattern, builtin: run, shortcut: shortcut,
		kinds: generic.Map(strings.Split(kinds, ""), func(kind string) paramKind { return paramKind(kind) }),
	}
}

// keep adds up some dice of its pools; passed says how many lower ones are dropped.
func keep(passed func(count, kept int) int) func(*machine, []value) value {
	return func(m *machine, args []value) value {
		pools, count := generic.Map(args[1:], func(v value) *die { return v.die }), 0
		for _, d := range pools {
			n, _ := pool(d)
			count += n
		}
		weights, kept := make([]int, count), min(max(args[0].n, 0), count)
		for i := range kept {
			weights[passed(count, kept)+i] = 1
		}
		return value{die: m.ranked(weights, pools...)}
	}
}

func count(m *machine, args []value) value {
	found := 0
	for _, item := range *args[0].seq {
		found += m.compareSequence(dice.Equal, args[1], value{n: item})
	}
	return value{n: found}
}

func countDice(m *machine, args []value) *die {
	if args[0].die != nil {
		return nil
	}
	key := handKey{pools: [3]*die{args[1].die}, matches: m.shared(*args[0].seq)}
	if d := m.made(key); d != nil {
		return d
	}
	m.Hold(2 * len(*key.matches))
	matches := map[int]int{}
	for _, item := range *key.matches {
		matches[item]++
	}
	n, each := pool(args[1].die)
	return m.add(key, &dice.Hand{Sets: []dice.Set{{Count: n, Die: each}}, Score: func(face int) int { return matches[face] }}, each)
}

func contains(m *machine, args []value) value {
	return value{n: min(1, m.compareSequence(dice.Equal, args[0], args[1]))}
}

func containsDice(m *machine, args []value) *die {
	if args[1].die != nil {
		return nil
	}
	return m.operation(dice.Greater, countDice(m, []value{{seq: &[]int{args[1].n}}, args[0]}), m.asDie(value{}))
}

// sumOfDice makes a pool one die.
func sumOfDice(m *machine, args []value) *die {
	return m.operation(dice.Times, args[0].die, m.asDie(value{n: 1}))
}

func sort(m *machine, args []value) value {
	m.makeItems(len(*args[0].seq))
	m.Step(4 * opWork * len(*args[0].seq))
	items := slices.Clone(*args[0].seq)
	if slices.Sort(items); !m.settings.lowestFirst {
		slices.Reverse(items)
	}
	return value{seq: &items}
}

func reverse(m *machine, args []value) value {
	m.makeItems(len(*args[0].seq))
	items := slices.Clone(*args[0].seq)
	slices.Reverse(items)
	return value{seq: &items}
}

func maximum(m *machine, args []value) value {
	n, each := pool(args[0].die)
	faces := m.List(each).Faces()
	if faces == nil {
		return value{}
	}
	return value{n: dice.Times.Apply(n, faces[len(faces)-1].Value)}
}

func explode(m *machine, args []value) value {
	return value{die: m.make(exploded{args[0].die, m.settings.explodeDepth}, args[0].die)}
}
