package rules

// IntParam declares a whole number from low to high, which is usual unless it is given.
func IntParam(name, title string, usual, low, high int, help string, marks ...Mark) Param {
	return Param{Name: name, Title: title, Help: help, Min: low, Max: high, Default: IntValue(usual)}.With(marks...)
}

// OptionalIntParam is an IntParam with no default. Unset says what its absence means.
func OptionalIntParam(name, title, unset string, low, high int, help string, marks ...Mark) Param {
	return Param{Name: name, Title: title, Help: help, Min: low, Max: high, Unset: unset}.With(marks...)
}

// BoolParam declares a switch that is false unless it is given, or marked On.
func BoolParam(name, title, help string, marks ...Mark) Param {
	return Param{Name: name, Title: title, Help: help, Kind: Bool, Default: BoolValue(false)}.With(marks...)
}

// ChanceParam declares a chance from 0 to 1.
func ChanceParam(name, title string, usual float64, help string, marks ...Mark) Param {
	return Param{Name: name, Title: title, Help: help, Kind: Chance, Default: NumberValue(usual)}.With(marks...)
}

// EnumParam declares one of some options: the first, unless it is given, or marked Usually.
func EnumParam(name, title string, options []Option, help string, marks ...Mark) Param {
	return Param{Name: name, Title: title, Help: help, Kind: Enum, Options: options, Default: TextValue(options[0].Name)}.With(marks...)
}

// A Mark changes how a parameter is shown or used. [Param] tells what each field means.
type Mark func(*Param)

// The marks that take no argument.
var (
	Main  Mark = func(p *Param) { p.Main = true }
	Skill Mark = func(p *Param) { p.Skill = true }
	Lever Mark = func(p *Param) { p.Lever = true }
	On    Mark = func(p *Param) { p.Default = BoolValue(true) }
)

// Mark marks a parameter as coming from the source.
func (s Source) Mark(p *Param) { p.Source = s }

// LeverTaking marks a lever whose price no measure counts.
func LeverTaking(price string) Mark { return func(p *Param) { p.Lever, p.Takes = true, price } }

// Usually names an Enum's default.
func Usually(option string) Mark { return func(p *Param) { p.Default = TextValue(option) } }

// Unset takes the default away, and says what its absence means.
func Unset(meaning string) Mark {
	return func(p *Param) { p.Default, p.Unset = Value{}, meaning }
}

// With gives a parameter further marks, as one mechanic may to one that it shares.
func (p Param) With(marks ...Mark) Param {
	for _, mark := range marks {
		mark(&p)
	}
	return p
}
