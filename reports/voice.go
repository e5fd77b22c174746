package reports

import (
	"cmp"

	"portent/rules"
	"portent/rules/core/english"
)

// A Voice is how a front end speaks to its reader. The zero Voice uses the game's words, and gives no hints.
type Voice struct {
	// Typed names mechanics and settings as they are typed, not by their titles.
	Typed bool
	// Hint words a hint as a clause, or gives "" to leave it out. Optional.
	Hint func(kind Hint, subject string) string
}

// A Hint is something that a reader can do next, and that each front end offers its own way.
type Hint int

// The hints. Some have a subject.
const (
	WholeTable   Hint = iota // show a table that was cut short
	MoreTables               // show the tables that the subject names
	SeeRulings               // read the rulings of the mechanic that is the subject
	SeeAdvice                // learn how to play best
	OnePoint                 // pick one point of a sweep, such as the subject
	AnotherPoint             // pick another than the first
	AnotherSeed              // roll other dice
	PlayOn                   // start from the results that are the subject
	MoreTrials               // let a check go on for longer
	TheRest                  // read all that a glance leaves out
)

// Hinted ends a sentence, with a hint if the front end has words for it. With neither, it gives "".
func (v Voice) Hinted(sentence string, kind Hint, subject string) string {
	hint := ""
	if v.Hint != nil {
		hint = v.Hint(kind, subject)
	}
	switch {
	case hint == "" && sentence == "":
		return ""
	case hint == "" || sentence == "":
		return sentence + english.Capital(hint) + "."
	}
	return sentence + "; " + hint + "."
}

// Either picks between a text in Portent's own terms, for someone who types them, and one in a player's.
func (v Voice) Either(terms, plain string) string {
	if v.Typed {
		return terms
	}
	return plain
}

// Points words some points of a sweep, as in "at 3 points".
func (v Voice) Points(n int) string {
	return v.Either("at "+english.Count(n, "point", "points"), "in "+english.Count(n, "case", "cases"))
}

// Setting gives a parameter with its value.
func (v Voice) Setting(p rules.Param, value rules.Value) string {
	if v.Typed {
		return Typed(p, value)
	}
	return Setting(p, value)
}

// Mechanic names a mechanic.
func (v Voice) Mechanic(m *rules.Mechanic) string {
	return v.Either(m.Name, Quoted(cmp.Or(m.Title, m.Name)))
}

// Namer gives the function that names, in a message, a setting of some parameters.
func (v Voice) Namer(params []rules.Param) func(rules.Setting) string {
	return func(s rules.Setting) string {
		p, err := rules.FindParam("", params, s.Param)
		if v.Typed || err != nil {
			return s.String()
		}
		if value, err := p.Parse(s.Value); err == nil && s.Value != "" {
			return Quoted(Setting(p, value))
		}
		return Quoted(ParamTitle(p))
	}
}

// Quoted puts text in a sentence's quotation marks.
func Quoted(text string) string { return "“" + text + "”" }
