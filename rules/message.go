package rules

import (
	"errors"
	"fmt"

	"portent/rules/core/english"
	"portent/rules/core/generic"
)

// A Setting is a parameter that a message names, perhaps with a value. In an error it may also be a mechanic to use instead.
type Setting struct{ Param, Value string }

// Named is a parameter with no value.
func Named(param string) Setting { return Setting{Param: param} }

// Set is a parameter with a value.
func Set(param, value string) Setting { return Setting{param, value} }

// String gives the setting as a command line takes it.
func (s Setting) String() string {
	if s.Value == "" {
		return s.Param
	}
	return s.Param + "=" + s.Value
}

// A Message is text for a user that keeps the settings in it apart, so that each front end can name them its own way.
// The zero Message is empty.
type Message struct {
	format string
	args   []any
	aside  bool
}

// Messagef is like fmt.Sprintf, but keeps each Setting among the arguments, and those of a Message or an *Error.
func Messagef(format string, args ...any) Message { return Message{format: format, args: args} }

// Asidef makes a bracket that only tells a user what to change, so that print can leave it out. It brings its own space.
func Asidef(format string, args ...any) Message {
	return Message{format: " (" + format + ")", args: args, aside: true}
}

// Aside marks a message, or a part of one, as one that only its game's maker needs, so that print can leave it out.
func (m Message) Aside() Message {
	m.aside = true
	return m
}

// See makes an aside that names a parameter.
func See(param string) Message { return Asidef("%v", Named(param)) }

// AtLeast reads "rolls of 2 or more".
func AtLeast(param string, least int) Message {
	return Messagef("%v of %d or more", Named(param), least)
}

// AnyOf reads "source=domain or source=realm".
func AnyOf(param string, values ...string) Message {
	return JoinSettings(generic.Map(values, func(value string) Setting { return Set(param, value) }), "or")
}

// JoinSettings lists settings as Join does words.
func JoinSettings(settings []Setting, last string) Message {
	verbs := generic.Map(settings, func(Setting) string { return "%v" })
	return Messagef(english.Join(verbs, last), generic.Map(settings, func(s Setting) any { return s })...)
}

// IsSet reports whether there is any text.
func (m Message) IsSet() bool { return m.format != "" }

// String names the settings as a command line takes them.
func (m Message) String() string { return m.Words(Setting.String) }

// WithoutAsides leaves out what only tells a user what to change.
func (m Message) WithoutAsides() Message {
	if m.aside {
		return Message{}
	}
	return Messagef(m.format, generic.Map(m.args, func(arg any) any {
		if part, ok := arg.(Message); ok {
			return part.WithoutAsides()
		}
		return arg
	})...)
}

// Words gives the text, with each setting as name gives it.
func (m Message) Words(name func(Setting) string) string {
	return fmt.Errorf(m.format, generic.Map(m.args, func(arg any) any {
		switch part := arg.(type) {
		case Setting:
			return name(part)
		case Message:
			return part.Words(name)
		case *Error:
			return errors.New(part.Words(name)) // as %w needs
		}
		return arg
	})...).Error()
}
