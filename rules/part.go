package rules

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"sync/atomic"

	"portent/rules/core/english"
	"portent/rules/core/generic"
)

// A Part is a roll or a table of a mechanic that a house rule can replace with a function.
type Part struct {
	Name  string
	Help  string  // what it stands for, in a sentence or two
	Takes []Field // at most MaxArguments; the function takes the parameters after them
	Gives []Field // one, or those of a struct
	Book  string  // the function's body in Starlark, as the book has it

	// Fixed marks a part that must be known before any dice are rolled, and so may not roll or choose.
	Fixed bool
	// Settings are the parameters that reach the rules through this part alone.
	Settings []string
	// Rewords names a measure whose labels' texts quote this part.
	Rewords string
}

// MaxArguments is the most that a part takes.
const MaxArguments = 4

// A Field is one value that a part takes or gives. Go sees each as an int.
type Field struct {
	Name string
	Kind Kind // Int, Bool or Enum
	// Min and Max bound an Int that a part gives. The mechanic must play every value between them rightly.
	Min, Max int
	// Words are an Enum's values, from 0 up. An Int may be one of them too, from Min-1 down.
	Words []string
}

// Word gives the word that a value stands for, or "".
func (f Field) Word(value int) string {
	switch {
	case f.Kind == Enum:
		return f.Words[value]
	case f.Words != nil && value < f.Min:
		return f.Words[f.Min-1-value]
	}
	return ""
}

// TextOf gives a value as a user types it.
func (f Field) TextOf(value int) string {
	if f.Kind == Bool {
		return strconv.FormatBool(value == 1)
	} else if word := f.Word(value); word != "" {
		return word
	}
	return strconv.Itoa(value)
}

// Accepts says what values would work, as a script writes them.
func (f Field) Accepts() string {
	words := generic.Map(f.Words, strconv.Quote)
	switch f.Kind {
	case Bool:
		return "True or False"
	case Enum:
		return english.Join(words, "or")
	}
	return strings.Join(append([]string{fmt.Sprintf("a whole number from %d to %d", f.Min, f.Max)}, words...), ", or ")
}

// Arguments are the names of all that the part's function takes.
func (p *Part) Arguments() []string {
	return append(generic.Map(p.Takes, func(f Field) string { return f.Name }), "p")
}

// Signature is the function's name and arguments.
func (p *Part) Signature() string { return p.Name + "(" + strings.Join(p.Arguments(), ", ") + ")" }

// Result says what the function must give.
func (p *Part) Result() string {
	if len(p.Gives) == 1 {
		return p.Gives[0].Accepts()
	}
	return "a struct of " + english.Join(generic.Map(p.Gives, func(f Field) string { return f.Name + " (" + f.Accepts() + ")" }), "and")
}

// Describe is the part's help, the words that its arguments can be, and what it gives.
func (p *Part) Describe() string {
	text := p.Help
	for _, f := range p.Takes {
		if f.Kind == Enum {
			text += fmt.Sprintf(" The %s is %s.", f.Name, f.Accepts())
		}
	}
	if p.Fixed {
		return text + " It cannot roll, and gives " + p.Result() + "."
	}
	return text + " It gives " + p.Result() + "."
}

// A House is a house rule with its parameters fixed. Games play it with package house.
type House struct {
	Parts map[*Part]Replacement
	// Fault is the first error in a part that was called without a table. It fails the Build that met it.
	Fault atomic.Pointer[error]
}

// A Replacement is a house rule's function for a part. It is safe for concurrent use.
type Replacement interface {
	// Solve works out all that it can give for some arguments. It returns nil if that is too much work.
	Solve(ctx context.Context, args []int) (*Solution, error)
	// Play calls it with its own dice and choices.
	Play(args []int, t *Table) ([]int, error)
	// Errorf blames the function.
	Errorf(format string, args ...any) error
}

// A Solution is all that one call of a part can give.
type Solution struct {
	Dist    *Dist   // of an index in Results
	Results [][]int // by field
	Chooses bool    // it holds only for a player who follows the habits
}
