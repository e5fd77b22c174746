package rules

import (
	"errors"
	"fmt"

	"portent/rules/core/generic"
)

// A Place is where something was written: in a file, or in a field of a front end, which names its own.
type Place struct {
	File, Field  string
	Line, Column int // from 1; 0 if not known
}

func (p Place) String() string {
	if p.Line == 0 {
		return p.File + p.Field
	}
	return fmt.Sprintf("%s%s:%d:%d", p.File, p.Field, p.Line, p.Column)
}

// At gives a line and column of the same file or field.
func (p Place) At(line, column int) Place {
	p.Line, p.Column = line, column
	return p
}

// A Remedy is something to do that each front end offers its own way, such as with a flag or a button.
type Remedy int

// The remedies.
const (
	NoRemedy     Remedy = iota
	Simulate            // simulate in place of solving
	Sweep               // sweep a parameter that was given several values
	SeeMechanics        // look up what there is to play
	StartFile           // have a scenario written to start from
	GiveFont            // set the charts in another font
)

// An Error is a fault in what a user gave.
type Error struct {
	Place   Place
	Param   string  // the parameter at fault, if any
	Message Message // what came, and what would work
	Remedy  Remedy
	cause   error
}

// Error leaves the remedy to the front end.
func (e *Error) Error() string { return e.Words(Setting.String) }

// Words gives the place and the message, with each setting as name gives it.
func (e *Error) Words(name func(Setting) string) string {
	if place := e.Place.String(); place != "" {
		return place + ": " + e.Message.Words(name)
	}
	return e.Message.Words(name)
}

func (e *Error) Unwrap() error { return e.cause }

// Errorf makes an *Error at this place. Its format is that of Messagef. From an *Error that it wraps with %w, it takes
// the parameter and the remedy.
func (p Place) Errorf(format string, args ...any) error { return p.newError(format, args...) }

func (p Place) newError(format string, args ...any) *Error {
	e := &Error{Place: p, Message: Messagef(format, args...), cause: errors.Unwrap(fmt.Errorf(format, args...))}
	if inner, ok := errors.AsType[*Error](e.cause); ok {
		e.Param, e.Remedy = inner.Param, inner.Remedy
	}
	return e
}

// Wrap gives an error this place.
func (p Place) Wrap(err error) error { return p.Errorf("%w", err) }

// Errorf makes an *Error that has no place yet.
func Errorf(format string, args ...any) error { return Place{}.Errorf(format, args...) }

// Invalid makes an *Error that blames a parameter, so that it can be shown where that was given.
func Invalid(param, format string, args ...any) error {
	e := Place{}.newError(format, args...)
	e.Param = param
	return e
}

// Refuse is Invalid for a message that starts with the parameter's name; the format is the rest, such as "is %d, but".
func Refuse(param, format string, args ...any) error {
	return Invalid(param, "%v %v", Named(param), Messagef(format, args...))
}

// For gives an error this remedy.
func (r Remedy) For(err error) error {
	e, ok := err.(*Error) //nolint:errorlint // one that is wrapped would lose the words round it
	if !ok {
		e = Place{}.newError("%w", err)
	}
	remedied := *e
	remedied.Remedy = r
	return &remedied
}

// Errors parts an error, which may join several, into an *Error for each.
func Errors(err error) []*Error {
	switch e := err.(type) { //nolint:errorlint // it looks at each layer itself
	case nil:
		return nil
	case *Error:
		return []*Error{e}
	case interface{ Unwrap() []error }:
		return generic.FlatMap(e.Unwrap(), Errors)
	}
	return Errors(Errorf("%w", err))
}
