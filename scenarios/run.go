package scenarios

import (
	"strconv"
	"strings"

	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
	"portent/rules/core/spelling"
)

// An Engine is how a scenario asks to be played. "" means that it does not say.
type Engine string

// The engines.
const (
	Simulate Engine = "simulate"
	Direct   Engine = "direct" // simulate by stepping the rules throughout
	Exact    Engine = "exact"
	Auto     Engine = "auto" // exact where that is quick
)

// EngineNames are the values of a scenario's engine.
var EngineNames = []string{string(Simulate), string(Direct), string(Exact), string(Auto)}

// thousands matches a number with its thousands marked by commas or spaces, which in a count of trials can be nothing else.
var thousands = generic.Pattern(`^[1-9]\d{0,2}([, ]\d{3})+$`)

// Trials reads a count of trials.
func (t Text) Trials() (int64, error) {
	text := spelling.Plain(t.Text)
	if thousands().MatchString(text) {
		text = strings.NewReplacer(",", "", " ", "").Replace(text)
	}
	n, ok := spelling.ParseInt(text)
	if !ok || n < 1 || n > limits.Trials {
		return 0, t.Place.Errorf("trials is %s, but must be a whole number from 1 to 1e12, such as 1000000 or 1e6", english.Quote(t.Text))
	}
	return int64(n), nil
}

// resolveRun reads how the scenario is to be played.
func (d *Draft) resolveRun(s *Scenario, faults *problems) {
	if t := d.Engine; t.Given() {
		if i := spelling.Find(EngineNames, t.Text); i >= 0 {
			s.Engine = Engine(EngineNames[i])
		} else {
			faults.add(t.Place.Errorf("there is no engine %s%s", english.Quote(t.Text), spelling.Suggest(EngineNames, t.Text)))
		}
	}
	if t := d.Trials; t.Given() {
		var err error
		s.FileTrials = d.Original != nil && t == d.Original.Trials
		s.Trials, err = t.Trials()
		faults.add(err)
	}
	if t := d.Precision; t.Given() {
		var ok bool
		if s.Precision, ok = spelling.ParseNumber(t.Text); !ok || s.Precision <= 0 || s.Precision >= 0.1 && !strings.Contains(t.Text, "%") || s.Precision > 0.5 {
			faults.add(t.Place.Errorf("precision is %s, but must be a small percentage, such as 0.1%%", english.Quote(t.Text)))
		}
		if d.Trials.Given() {
			faults.add(t.Place.Errorf("precision and trials are both given; keep one, since a precision sets the number of trials"))
		}
	}
	s.Seed = 1
	if t := d.Seed; t.Given() {
		var err error
		if s.Seed, err = strconv.ParseUint(t.Text, 10, 64); err != nil {
			n, ok := spelling.ParseInt(t.Text)
			if s.Seed = uint64(n); !ok || n < 0 {
				faults.add(t.Place.Errorf("seed is %s, but must be a whole number from 0 to 18446744073709551615", english.Quote(t.Text)))
			}
		}
	}
	for _, t := range d.After {
		s.After, s.afterPlace = append(s.After, t.Text), d.After[0].Place
	}
}
