package anydice

import (
	"slices"
	"strings"

	"portent/rules/core/generic"
)

// library lists the built-in functions.
func library() []*function {
	highest := func(dice, kept int) int { return dice - kept }
	lowest := func(int, int) int { return 0 }
	middle := func(dice, kept int) int { return (dice - kept + 1) / 2 }
	return []*function{
		builtin("absolute ?", "?", nil, func(m *machine, a []value) value { return m.arithmetic(distance, a[0], value{}) }),
		builtin("highest of ? and ?", "??", nil, func(m *machine, a []value) value { return m.arithmetic(higher, a[0], a[1]) }),
		builtin("lowest of ? and ?", "??", nil, func(m *machine, a []value) value { return m.arithmetic(lower, a[0], a[1]) }),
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
func keep(passed func(dice, kept int) int) func(*machine, []value) value {
	return func(m *machine, args []value) value {
		pools, dice := generic.Map(args[1:], func(v value) *die { return v.die }), 0
		for _, d := range pools {
			n, _ := d.pool()
			dice += n
		}
		weights, kept := make([]int, dice), min(max(args[0].n, 0), dice)
		for i := range kept {
			weights[passed(dice, kept)+i] = 1
		}
		return value{die: m.ranked(weights, pools...)}
	}
}

func count(m *machine, args []value) value {
	found := 0
	for _, item := range *args[0].seq {
		found += m.compareSequence(equal, args[1], value{n: item})
	}
	return value{n: found}
}

func countDice(m *machine, args []value) *die {
	if args[0].die != nil {
		return nil
	}
	n, each := args[1].die.pool()
	hits := m.poolOf(n, m.make(matched{each, m.shared(*args[0].seq)}, each))
	return sumOfDice(m, []value{{die: hits}})
}

func contains(m *machine, args []value) value {
	return value{n: min(1, m.compareSequence(equal, args[0], args[1]))}
}

func containsDice(m *machine, args []value) *die {
	if args[1].die != nil {
		return nil
	}
	return m.operation(greater, countDice(m, []value{{seq: &[]int{args[1].n}}, args[0]}), m.asDie(value{}))
}

// sumOfDice makes a pool one die.
func sumOfDice(m *machine, args []value) *die {
	return m.operation(times, args[0].die, m.asDie(value{n: 1}))
}

func sort(m *machine, args []value) value {
	m.makeItems(len(*args[0].seq))
	m.spend(4 * opWork * len(*args[0].seq))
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
	n, each := args[0].die.pool()
	faces := m.list(each).faces()
	if faces == nil {
		return value{}
	}
	return value{n: m.apply(times, n, faces[len(faces)-1].Value)}
}

func explode(m *machine, args []value) value {
	return value{die: m.make(exploded{args[0].die, m.settings.explodeDepth}, args[0].die)}
}
