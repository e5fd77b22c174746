package web

import (
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
	"portent/rules/own/notation"
)

// keyPasted is the text of the first page's box.
const keyPasted = "pasted"

// An opening is what the first page's box holds: the state that opens it, or else the name for it as the editor's file.
type opening struct {
	State string `json:"state,omitempty"`
	File  string `json:"file,omitempty"`
}

var (
	scriptLine   = generic.Pattern(`(?m)^(def \w+\(|extends\s*=)`)
	anyDiceLine  = generic.Pattern(`(?m)^\s*(output\s+[^\s|,]|function:)|\{\s*output\s`)
	scenarioLine = generic.Pattern(`(?m)^(mechanic|sequence):`)
	rollLine     = generic.Pattern(`(?i)^(/\w+ )?[\[{(]*\d*d[\d%f{][^\t|]*$`)
)

// pastedView tells rolls, a table and each kind of program apart.
func pastedView(r *request) (opening, error) {
	text := r.Get(keyPasted)
	lines := slices.DeleteFunc(generic.Map(strings.Split(text, "\n"), strings.TrimSpace), func(line string) bool { return line == "" })
	switch {
	case scriptLine().MatchString(text):
		return opening{File: "my-rule.star"}, nil
	case scenarioLine().MatchString(text):
		return opening{File: "my-scenario.yaml"}, nil
	case anyDiceLine().MatchString(text):
		return opening{File: "my-dice.anydice"}, nil
	case len(lines) > 1 && slices.ContainsFunc(lines, func(line string) bool { return !rollLine().MatchString(line) }),
		strings.HasPrefix(strings.TrimSpace(text), `{"`): // a table that was exported as JSON
		return opening{State: url.Values{keyMechanic: {"table"}, prefix(0) + "file": {text}}.Encode()}, nil
	}
	return openRolls(strings.Join(lines, "; "))
}

// openRolls opens one roll by itself, and several side by side.
func openRolls(text string) (opening, error) {
	rolls, least := notation.SplitRolls(text)
	if rolls == nil {
		return opening{}, errors.New("type a roll, such as 3d6")
	}
	state := url.Values{keyMechanic: {notation.Game.Mechanics[0].Name}, prefix(0) + "roll": rolls[:1]}
	if len(rolls) > 1 {
		maps.Copy(state, url.Values{keyView: {designView}, keySweep: {"roll"}, keyOver + "roll": {strings.Join(rolls, "\n")}})
	}
	if n, ok := spelling.ParseInt(least); ok {
		state.Set(keyAsk, fmt.Sprintf("total >= %d\ntotal", n))
	} else if least != "" {
		return opening{}, fmt.Errorf("“at least” needs a whole number after it, not %s", english.Quote(least))
	}
	return opening{State: state.Encode()}, nil
}
