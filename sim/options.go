package sim

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"portent/rules"
	"portent/rules/core/budget"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
)

// An Option is one option of one choice, known by their names.
type Option struct {
	Choice string
	rules.Option
}

// Full names the option apart from those of other choices.
func (o Option) Full() string { return o.Choice + ": " + o.Name }

// Is reports whether a user's text names the option: alone, in full, or with _ for its punctuation.
func (o Option) Is(typed string) bool {
	typed = spelling.Fold(typed)
	isWord := strings.IndexFunc(o.Name, unicode.IsLetter) == 0 // or else -1 would be 1
	return typed == spelling.Fold(o.Name) || typed == spelling.Fold(o.Full()) || isWord && typed == spelling.Slug(o.Name)
}

// WithOptions gives a process in which the options that bans name are not offered, unless a choice has no other. Where
// the habit's is banned, the habit is the first that is left. It has a further tally for each of counted, of how often
// an option of that name is taken.
func WithOptions(process *rules.Process, bans, counted []string) *rules.Process {
	if len(bans)+len(counted) == 0 {
		return process
	}
	wider := *process
	wider.Measures = slices.Concat(process.Measures, generic.Map(counted, rules.PicksMeasure))
	wider.New = func() rules.Machine {
		return &optioned{Machine: process.New(), table: process.InnerTable(), measures: process.Measures, bans: bans, counted: counted, menus: map[*rules.Choice]*menu{}}
	}
	return &wider
}

// An optioned machine stands between another and whoever makes its choices.
type optioned struct {
	rules.Machine
	table, outer  *rules.Table    // the inner machine's, and that of the step under way
	measures      []rules.Measure // the inner machine's
	bans, counted []string
	menus         map[*rules.Choice]*menu
}

// A menu is what is left of a choice.
type menu struct {
	rules.Choice
	kept    []int   // by option left: its index in the whole choice
	tallies [][]int // by option left: the measures that count it
}

func (m *optioned) LoadFrom(other rules.Machine, id int) {
	m.Machine.LoadFrom(other.(*optioned).Machine, id)
}

func (m *optioned) Step(t *rules.Table) rules.Status {
	m.outer = t
	m.table.Clear()
	status := t.StepWith(m.table, m.Machine, m)
	if m.table.Err != nil {
		return t.Fail(m.table.Err)
	}
	return t.TakeFrom(m.table, m.measures, status)
}

// Choose implements rules.Chooser.
func (m *optioned) Choose(c *rules.Choice, habit int) int {
	left, taken := m.menuOf(c), 0
	if len(left.kept) > 1 {
		taken = m.outer.Choose(&left.Choice, max(0, slices.Index(left.kept, habit)))
	}
	for _, tally := range left.tallies[taken] {
		m.outer.AddAt(tally, 1)
	}
	return left.kept[taken]
}

// Forced implements rules.PickCounter.
func (m *optioned) Forced(c *rules.Choice) { m.Choose(c, 0) }

func (m *optioned) menuOf(c *rules.Choice) *menu {
	if known := m.menus[c]; known != nil {
		return known
	}
	const mostKept = 4096 // a script may make new choices without end
	if len(m.menus) == mostKept {
		clear(m.menus)
	}
	banned := func(o rules.Option) bool { return slices.ContainsFunc(m.bans, Option{c.Name, o}.Is) }
	noneLeft := !slices.ContainsFunc(c.Options, func(o rules.Option) bool { return !banned(o) })
	left := &menu{Choice: *c}
	left.Options = nil
	for i, o := range c.Options {
		if banned(o) && !noneLeft {
			continue
		}
		var tallies []int
		for n, name := range m.counted {
			if (Option{c.Name, o}).Is(name) {
				tallies = append(tallies, len(m.measures)+n)
			}
		}
		left.Options, left.kept, left.tallies = append(left.Options, o), append(left.kept, i), append(left.tallies, tallies)
	}
	m.menus[c] = left
	return left
}

// An Offer is an option that was met in play.
type Offer struct {
	Option
	Rivalled bool // some choice had others beside it
}

// Offers lists the options that a job's process is seen to offer within some work, in the order met. It plays at random,
// and in every other trial takes all results of a roll as equally likely, so as to meet what is rare. It ignores faults.
func Offers(ctx context.Context, job Job, work budget.Work) ([]Offer, error) {
	const mostTrials, mostSteps = 20_000, 2000
	streams := newStreams(0, "offers")
	s := &surveyor{dice: dice{streams.block(0)}, seen: map[*rules.Choice]bool{}}
	machine, table := job.Process.New(), job.Process.NewTable(ctx, s, s)
	for trial := 0; trial < mostTrials && s.draws*job.Process.RollWork() < work && ctx.Err() == nil; trial++ {
		machine.Load(0)
		table.Clear()
		table.Err, s.evenly, s.byHabit = nil, trial%2 == 1, trial%4 >= 2
		for steps := 0; steps < mostSteps && machine.Step(table) == rules.Next; steps++ {
			s.draws++
		}
	}
	return s.offers.List, ctx.Err()
}

type surveyor struct {
	dice
	evenly, byHabit bool
	draws           budget.Work
	seen            map[*rules.Choice]bool
	offers          generic.Distinct[Option, Offer]
}

func (s *surveyor) below(n int) int {
	var word uint64
	s.generator, word = s.next()
	return int(word % uint64(n))
}

func (s *surveyor) Roll(roll *rules.Roll) int {
	if s.draws++; s.evenly {
		faces := roll.Dist.Faces()
		return faces[s.below(len(faces))].Value
	}
	return s.dice.Roll(roll)
}

func (s *surveyor) Forced(c *rules.Choice) { s.Choose(c, 0) }

func (s *surveyor) Choose(c *rules.Choice, habit int) int {
	if s.draws++; !s.seen[c] {
		s.seen[c] = true
		for _, o := range c.Options {
			option := Option{c.Name, o}
			i := s.offers.Add(option, Offer{Option: option})
			s.offers.List[i].Rivalled = s.offers.List[i].Rivalled || len(c.Options) > 1
		}
	}
	if s.byHabit && s.below(8) > 0 { // which gets further than playing at random
		return habit
	}
	return s.below(len(c.Options))
}
