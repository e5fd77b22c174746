package rules

import (
	"context"
	"slices"
	"strings"

	"portent/rules/core/generic"
	"portent/rules/core/spelling"
)

// A Game is a family of mechanics from one book.
type Game struct {
	Name      string // the prefix of its mechanics' names, such as "mage"
	Title     string
	Credit    string // a sentence that names the game and its makers
	Published bool   // it is a publisher's game, so its credit is given with a notice
	Summary   string
	Notes     []Note // rules common to its mechanics, and what is left out
	Mechanics []*Mechanic
}

// Notice is the credit as it stands alone.
func (g *Game) Notice() string {
	if g.Published {
		return g.Credit + " Portent is unofficial."
	}
	return g.Credit
}

// Source tells where a rule comes from, since a GM may rule otherwise.
type Source int

// The sources of a rule.
const (
	FromText Source = iota // the rule text
	Outside                // the wider game, from public references
	Ruling                 // our reading, where the text is silent or unclear
	LeftOut                // not modelled; the note gives the reason
)

// A Note states one rule, in a sentence or two.
type Note struct {
	Source Source
	Text   string
}

// A Mechanic declares one kind of resolution. Help, validation, forms, reports and the manual all come from it.
type Mechanic struct {
	Name    string // such as "mage.ritual"
	Title   string // such as "An extended ritual"
	Summary string // a sentence or two on what is played
	Params  []Param
	Cells   []Cells // of its own tables, if it has any
	// Extra gives further parameters that the values of Params bring about, as @name does in dice notation. Optional.
	Extra func(Values) []Param
	// Outputs lists, for a mechanic that holds several things to play at some points, the values of its parameter Output
	// and their names; or only the one that the points set. Each becomes a variant. Optional.
	Outputs  func(ctx context.Context, points []Values) (Outputs, error)
	Measures []Measure
	Notes    []Note

	// Works is what a GM means by "it works", where success is not that. Its title is a clause that a chance can follow,
	// such as "It does damage". Optional.
	Works     Figure
	Headlines []Figure // the two to five figures that answer its real question, the chief one first
	Dangers   []Danger // all that a player would want to be warned of, besides the worst labels and the Cost
	Lists     []List
	Charts    []Chart // drawn by default; the measures that they name also get a table
	Cost      string  // the numeric measure that a player fears, such as "paradox"; optional
	Yield     string  // the numeric measure that a player wants more of, such as "damage"; optional

	Parts   []*Part // what a house rule can replace
	Between Between
	Plays   []*Mechanic // those that it is made of, if it is a sequence or a house rule

	// Build gets a checked value for every parameter but those left unset. It returns what Invalid gives for values that
	// do not go together.
	Build func(Setup) (*Process, error)
}

// A Setup is what a process is built from.
type Setup struct {
	Values
	House   *House          // nil for the book's rules
	Context context.Context // for any long work in building
}

// With gives the same setup for other values.
func (s Setup) With(values Values) Setup {
	s.Values = values
	return s
}

// Outputs are the things that a mechanic holds.
type Outputs struct {
	Played []Option
	Empty  []Message // a sentence for each that has no results, and so cannot be played
}

// Output is the name of the parameter that picks one of a mechanic's Outputs.
const Output = "output"

// Outcome is the name of the measure whose labels say what counts as success.
const Outcome = "outcome"

// CanSucceed reports whether any outcome among measures counts as a success.
func CanSucceed(measures []Measure) bool {
	return slices.ContainsFunc(measures, func(m Measure) bool {
		return m.Name == Outcome && slices.ContainsFunc(m.Labels, func(l Label) bool { return l.Success })
	})
}

// A Measure is one thing recorded of a finished resolution: a whole number, or one of its labels.
type Measure struct {
	Name   string
	Title  string // as it reads inside a sentence, after a number if it is numeric: "Paradox", "rolls", "stress"
	One    string // the Title after the number 1, if that differs: "roll"
	Help   string
	Labels []Label // all of them, in order; outcomes run from good to dire
	// Unit and OneUnit are Title and One after "it costs", if they differ: "Ki" for "Ki spent".
	Unit, OneUnit string
	// Table is the user's own, if the labels are its rows. Reports give it back with the odds added.
	Table   *UserTable
	Groups  []Group  // further names for its labels, which come before their own
	Tallies *Tallies // of what stands in the end, once all that its labels lead to is played; optional
	// Column marks a column of the user's table.
	Column bool
	// Tally marks a count that no rule reads. It starts at 0, grows by Table.Add, and stays out of the state.
	Tally bool
	// YesNo marks a number that is 1 for yes and 0 for no, so that asking for it gives a chance.
	YesNo bool
	// Level marks a number that is how something stands at the end, so that a sequence does not add it up.
	Level bool
	// Left marks one that a sequence adds for Table.Leave.
	Left bool
	// Guessed marks labels that a script did not declare: they have no order, and only those that come up are shown.
	Guessed bool
	// Open marks guessed labels that a script works out as it runs, so that other parameters may bring others.
	Open bool
	// Counts is the danger whose castings it counts, in a sequence.
	Counts *Danger
	// Price is what one unit costs when advice weighs a success against what is spent. Users can change it.
	Price float64
}

// FindMeasure gives the index of the measure with a name, or -1.
func FindMeasure(measures []Measure, name string) int {
	return slices.IndexFunc(measures, func(m Measure) bool { return m.Name == name })
}

// A UserTable is a table as its user wrote it.
type UserTable struct {
	Title    string
	Headings []string
	Rows     [][]string // by label, a cell for each heading; labels that come after them have no row
}

// A Label is one value of a labelled measure.
type Label struct {
	Name    string // what users type
	Text    string // what they read; optional
	Success bool   // it counts as a success; only in the measure Outcome
	Worst   bool   // it is a disaster, which more skill should not make likelier
	// Price is what a worst label costs when advice weighs it against a success. Users can change it.
	Price float64
}

// String gives the label as users read it.
func (l Label) String() string { return Option{l.Name, l.Text}.String() }

// Typed gives the label as an ask takes it, in quotation marks if it has a sign that an ask would read.
func (l Label) Typed() string {
	switch {
	case !strings.ContainsAny(l.Name, `,()[]=!<>≤≥≠&|*/"'`):
		return l.Name
	case strings.Contains(spelling.Plain(l.Name), `"`):
		return "'" + l.Name + "'"
	}
	return `"` + l.Name + `"`
}

// A Figure is an ask with a short heading.
type Figure struct {
	Title string // such as "Botch" or "Mean Paradox"
	Ask   string
}

// A List is a table of chances that no single measure gives, such as those of affording each stunt.
type List struct {
	Name  string // lets a chart of kind Odds draw it
	Title string
	Rows  []Figure // each ask is a condition
}

// List finds one of the mechanic's lists, or returns nil.
func (m *Mechanic) List(name string) *List {
	if i := slices.IndexFunc(m.Lists, func(l List) bool { return l.Name == name }); i >= 0 {
		return &m.Lists[i]
	}
	return nil
}

// ChartKind names a kind of chart as scenarios write it.
type ChartKind string

// The kinds of chart.
const (
	Curve        ChartKind = "curve"        // an ask against a swept parameter
	Distribution ChartKind = "distribution" // a numeric measure as bars
	Stack        ChartKind = "stack"        // a labelled measure's shares across a sweep
	Odds         ChartKind = "odds"         // a bar for each label of a measure, or each row of a list
	HeatMap      ChartKind = "heatmap"      // an ask over two swept parameters
)

// A Chart is one that a mechanic draws by default. One that the sweep's shape does not suit is adapted or left out.
type Chart struct {
	Kind   ChartKind
	Figure string // an ask for Curve and HeatMap, else the name of a measure or list
}

// Process builds the mechanic for values, filling in the defaults of parameters that they lack.
func (m *Mechanic) Process(ctx context.Context, values Values) (*Process, error) {
	values = m.Complete(values)
	for _, p := range m.ParamsFor(values) {
		if p.Required && !values.Has(p.Name) {
			return nil, Refuse(p.Name, "needs a value: %s", p.Accepts())
		}
	}
	p, err := m.Build(Setup{Values: values, Context: ctx})
	if err != nil {
		return nil, err
	}
	if p.Measures == nil {
		p.Measures = m.Measures
	}
	p.Implied = Values{}
	for name, value := range values {
		if value.implied != nil {
			p.Implied[name] = IntValue(*value.implied)
		}
	}
	return p, nil
}

// ParamsFor lists the declared parameters, then any that values bring about.
func (m *Mechanic) ParamsFor(values Values) []Param {
	if m.Extra == nil {
		return m.Params
	}
	return slices.Concat(m.Params, m.Extra(values))
}

// Complete returns a copy of values with the default of every parameter that they lack.
func (m *Mechanic) Complete(values Values) Values {
	values = WithDefaults(m.Params, values)
	if m.Extra != nil {
		values = WithDefaults(m.Extra(values), values)
	}
	return values
}

// Params lists all that a character of the game can set, in one casting or between castings. A name may come more than once.
func (g *Game) Params() []Param {
	var params []Param
	for _, m := range g.Mechanics {
		params = append(params, m.Params...)
		params = append(params, m.Between.Params...)
		params = append(params, generic.Map(m.Between.Carries, func(c Carry) Param { return c.Param })...)
	}
	return params
}
