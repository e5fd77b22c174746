package web

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"portent/reports"
	"portent/reports/answers"
	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/replay"
	"portent/scenarios"
)

// maxResults is the most results of a roll that are offered. Past that, the GM types one.
const maxResults = 400

// A position is how far a resolution has come at the table.
type position struct {
	// Words replay it. They name every choice, so that none is left to the habit by accident.
	Words  []string `json:"words"`
	Events []term   `json:"events"`
	Facts  string   `json:"facts"`
	Due    *due     `json:"due"`
	// Then is where the habit's choices lead, if a choice is due and a roll comes of them. Its Events are those choices.
	Then   *position `json:"then,omitempty"`
	Ending []term    `json:"ending"`
}

// A due is the roll or the choice that comes next.
type due struct {
	Name    string `json:"name"`
	Choice  bool   `json:"choice"`
	Results []term `json:"results"` // each named by the word that enters it
	Reads   string `json:"reads"`   // what else can be typed
	Totals  bool   `json:"totals"`  // the results are told as the totals that a player calls out
	Opposed bool   `json:"opposed"` // it is entered as the totals of two sides
	Last    bool   `json:"last"`    // it is a roll, and the resolution ends with it
}

// keyEntered is what has been typed for the roll that is due, and is not yet in the log.
const keyEntered = "entered"

// logged lists the events that a log has a word for.
func logged(at *replay.Position) []rules.Event {
	return slices.DeleteFunc(slices.Clone(at.Events), rules.Event.Foregone)
}

// logWords gives the words of the state's log.
func logWords(s setup) []string { return scenarios.Strings(s.draft.After) }

// replayLog gives where the log leaves the point that the form shows.
func replayLog(r *request) (*replay.Position, error) {
	at := r.begin()
	if at.err != nil {
		return nil, at.err
	}
	return replay.Through(r.ctx, at.process, logWords(r.setup))
}

// enter goes on from a position with what was typed. Commas part the faces of one roll, or else several results.
func enter(ctx context.Context, at *replay.Position, typed scenarios.Text) (*replay.Position, error) {
	next, err := replay.Through(ctx, at.Rest, []string{strings.Join(strings.Fields(strings.ReplaceAll(typed.Text, ",", " ")), " ")})
	if words := generic.Map(scenarios.SplitList(typed), scenarios.Text.String); err != nil && len(words) > 1 {
		several, severalErr := replay.Through(ctx, at.Rest, words)
		if severalErr == nil && len(logged(several)) == len(words) { // no choice was left to the habit
			next, err = several, nil
		}
	}
	if misread, ok := errors.AsType[*replay.Misread](err); ok {
		return nil, faults{{Message: english.Capital(misread.Alone()) + "."}}
	}
	if err == nil {
		next.Events = slices.Concat(at.Events, next.Events)
	}
	return next, err
}

func positionView(r *request) (position, error) {
	if err := checkLog(r); err != nil {
		return position{}, err
	}
	at, err := replayLog(r)
	if err == nil && r.Has(keyEntered) {
		at, err = enter(r.ctx, at, r.text(keyEntered))
	}
	if err != nil {
		return position{}, err
	}
	p := newPosition(r.ctx, at)
	if at.Due != nil && at.Due.Choice != nil {
		p.Then, err = nextRoll(r.ctx, at, p.Words)
	}
	return p, err
}

func newPosition(ctx context.Context, at *replay.Position) position {
	p := position{Words: []string{}, Events: []term{}, Facts: answers.FactsText(at.Facts)}
	for _, e := range logged(at) {
		p.Words, p.Events = append(p.Words, e.Word()), append(p.Events, term{e.Name(), english.Capital(answers.EventText(e))})
	}
	if at.Due != nil {
		p.Due = newDue(ctx, at)
		return p
	}
	for i, m := range at.Rest.Measures {
		p.Ending = append(p.Ending, term{reports.MeasureTitle(&m), answers.MeasureText(m, at.Result[i])})
	}
	return p
}

// nextRoll follows the habit to a roll, so that one tap can enter it. It is nil if none comes soon.
func nextRoll(ctx context.Context, from *replay.Position, before []string) (*position, error) {
	const mostChoices = 4
	var words []string
	for at := from; at.Due != nil && len(words) <= mostChoices; {
		if at.Due.Choice == nil {
			p := newPosition(ctx, at)
			p.Words = slices.Concat(before, words)
			return &p, nil
		}
		var err error
		words = append(words, at.Due.Choice.Options[at.Due.Habit].Name)
		if at, err = replay.Through(ctx, from.Rest, words); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

func newDue(ctx context.Context, at *replay.Position) *due {
	e := at.Due
	d := &due{Name: e.Name(), Choice: e.Choice != nil, Results: []term{}}
	if d.Choice {
		d.Results = generic.Map(e.Choice.Options, func(o rules.Option) term { return term{o.Name, english.Capital(o.String())} })
		return d
	}
	faces := e.Roll.Dist.Faces()
	if totals := calledTotals(e.Roll, at.Facts); len(totals) == len(faces) {
		d.Results, d.Totals = totals, true
	} else if d.Reads, d.Opposed = e.Roll.Reads, isOpposed(e.Roll, at.Facts); len(faces) <= maxResults {
		d.Results = generic.Map(faces, func(f rules.Face) term { return term{e.Roll.TextOf(f.Value), e.Roll.TextOf(f.Value)} })
	}
	d.Last = true
	for i := 0; i < len(faces) && d.Last; i += 1 + len(faces)/maxResults {
		next, err := replay.Through(ctx, at.Rest, []string{e.Roll.TextOf(faces[i].Value)})
		d.Last = err == nil && next.Due == nil
	}
	return d
}

// The totals that are tried on a roll. One whose totals lie outside them is entered by its own results.
const lowestTotal, highestTotal = -40, 120

// calledTotals gives a roll's results, each told as the total that makes it.
func calledTotals(roll *rules.Roll, facts []rules.Fact) (totals []term) {
	for total := lowestTotal; total <= highestTotal && roll.ReadTotal != nil; total++ {
		if value, ok := roll.ReadTotal(strconv.Itoa(total), facts); ok && roll.Dist.Has(value) {
			totals = append(totals, term{roll.TextOf(value), strconv.Itoa(total)})
		}
	}
	return totals
}

// isOpposed reports whether a roll reads the totals of two sides.
func isOpposed(roll *rules.Roll, facts []rules.Fact) bool {
	const stride = 5
	for own := lowestTotal; own <= highestTotal && roll.ReadTotal != nil; own += stride {
		for other := lowestTotal; other <= highestTotal; other += stride {
			if _, ok := roll.ReadTotal(fmt.Sprint(own, " vs ", other), facts); ok {
				return true
			}
		}
	}
	return false
}
