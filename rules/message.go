package rules

import (
	"fmt"
	"regexp"
	"strings"

	"portent/rules/core/english"
	"portent/rules/core/generic"
)

// A Setting is a parameter that a message names, perhaps with a value. In an error it may also be a mechanic to use instead.
type Setting struct{ Param, Value string }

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
}

// Messagef is like fmt.Sprintf. In its format, and never in an argument, $name and $name=value are settings. So is an
// argument that is a Setting, and a Message or an *Error among the arguments keeps its own.
func Messagef(format string, args ...any) Message { return Message{format, args} }

// JoinSettings lists settings as Join does words.
func JoinSettings(settings []Setting, last string) Message {
	return Message{english.Join(generic.Map(settings, func(Setting) string { return "%v" }), last), generic.Map(settings, func(s Setting) any { return s })}
}

// IsSet reports whether there is any text.
func (m Message) IsSet() bool { return m.format != "" }

// String names the settings as a command line takes them.
func (m Message) String() string { return m.Words(Setting.String) }

var settingInFormat = regexp.MustCompile(`\$[a-z]\w*(=\w+)?`)

var pointerInFormat = regexp.MustCompile(` \(\$[a-z][^()%]*\)`)

// Unmarked leaves out the brackets that start with a setting, which only tell a user what to change.
func (m Message) Unmarked() Message {
	return Message{pointerInFormat.ReplaceAllString(m.format, ""), generic.Map(m.args, func(arg any) any {
		if part, ok := arg.(Message); ok {
			return part.Unmarked()
		}
		return arg
	})}
}

// Words gives the text, with each setting as name gives it.
func (m Message) Words(name func(Setting) string) string {
	format := settingInFormat.ReplaceAllStringFunc(m.format, func(marked string) string {
		param, value, _ := strings.Cut(marked[1:], "=")
		return strings.ReplaceAll(name(Setting{param, value}), "%", "%%")
	})
	return fmt.Sprintf(strings.ReplaceAll(format, "%w", "%v"), generic.Map(m.args, func(arg any) any {
		switch part := arg.(type) {
		case Setting:
			return name(part)
		case Message:
			return part.Words(name)
		case *Error:
			return part.Words(name)
		}
		return arg
	})...)
}
