package web

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"portent/reports"
	"portent/reports/answers"
	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
	"portent/rules/core/replay"
)

// checkLog refuses a log that the settings do not allow. The fault stands beside the setting that was changed, if one was.
func checkLog(r *request) error {
	words := logWords(r.setup)
	if len(words) > limits.PageLog {
		return r.text(keyAfter).Place.Errorf("the log has %d entries, and the page takes %d", len(words), limits.PageLog)
	}
	if len(words) == 0 {
		return nil
	}
	if err := checkChanges(r); err != nil {
		return err
	}
	_, err := replayLog(r)
	if misread, ok := errors.AsType[*replay.Misread](err); ok {
		message := fmt.Sprintf("Entry %d of the log cannot be played: %s.", misread.Index+1, misread.Alone())
		return faults{{Field: keyAfter, Message: message, Fixes: []action{takeBack(words, misread.Index, words[misread.Index])}}}
	}
	return nil // playing reports any other fault
}

func takeBack(words []string, entry int, text string) action {
	a := action{Text: "Take back " + reports.Quoted(text), Edit: edit{keyAfter: nil}}
	if entry > 0 {
		a.Edit[keyAfter] = []string{strings.Join(words[:entry], ",")}
	}
	if entry < len(words)-1 {
		a.Text += " and all after it"
	}
	return a
}

// checkChanges finds a setting that has been changed since the log last grew, and that conflicts with it.
func checkChanges(r *request) error {
	undo := edit{}
	for _, key := range r.keys(keyWas) {
		undo[strings.TrimPrefix(key, keyWas)] = without(r.Values[key], "")
	}
	before, err := replayLog(r.with(undo))
	if len(undo) == 0 || err != nil {
		return nil //nolint:nilerr // no change is to blame
	}
	events := logged(before)
	entry := firstConflict(r, events)
	if entry < 0 {
		return nil
	}
	keys := slices.Sorted(maps.Keys(undo))
	key := keys[max(0, slices.IndexFunc(keys, func(key string) bool { return firstConflict(r.with(edit{key: undo[key]}), events) != entry }))]
	e := events[entry]
	message := fmt.Sprintf("This does not go with the log, which has %s for %s.", reports.Quoted(answers.EventText(e)), reports.Quoted(e.Name()))
	return faults{{Field: key, Message: message, Fixes: []action{
		takeBack(generic.Map(events, rules.Event.Word), entry, answers.EventText(e)),
		{Text: "Keep the log, and undo this change", Edit: edit{key: undo[key]}},
	}}}
}

// firstConflict gives the number of the first of some events that cannot now happen, or that is a choice which the
// settings have come to make otherwise. It is -1 if there is none.
func firstConflict(r *request, events []rules.Event) int {
	begun := r.begin()
	if begun.err != nil {
		return -1
	}
	words := generic.Map(events, rules.Event.Word)
	for i, was := range events {
		at, err := replay.Through(r.ctx, begun.process, words[:i+1])
		if err != nil || len(logged(at)) != i+1 {
			return i
		}
		now := logged(at)[i]
		if (now.Choice == nil) != (was.Choice == nil) || now.Choice != nil && now.Value != now.Habit && habit(now) != habit(was) {
			return i
		}
	}
	return -1
}

func habit(e rules.Event) string { return e.Choice.Options[e.Habit].Name }

// loggedChoices lists the choices in the log, unless that is at fault.
func loggedChoices(r *request) []rules.Event {
	if len(logWords(r.setup)) == 0 || checkLog(r) != nil {
		return nil
	}
	at, err := replayLog(r)
	if err != nil {
		return nil
	}
	return slices.DeleteFunc(logged(at), func(e rules.Event) bool { return e.Choice == nil })
}

// followLog makes a field show what the log has chosen in its place. In a sequence, a day or a scene, it still holds for later castings.
func followLog(r *request, f *field, p rules.Param, choices []rules.Event) {
	i := slices.IndexFunc(choices, func(e rules.Event) bool { return e.Choice.Param == p.Name })
	if i < 0 {
		return
	}
	e := choices[i]
	switch text := answers.EventText(e); {
	case r.steps == nil && r.mechanics[r.edited].Between.Carries != nil && f.Locked == "":
		f.Locked, f.Told = english.Capital(text), ""
		f.Offers = []action{{Text: "Start over to change it", Edit: edit{keyAfter: nil}}}
	case e.Value != e.Habit || f.Locked != "":
		f.Note = fmt.Sprintf("Roll by roll, %s was chosen instead. The odds follow that.", reports.Quoted(text))
	}
}
