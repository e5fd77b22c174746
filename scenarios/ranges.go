package scenarios

import (
	"math"
	"strconv"
	"strings"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
	"portent/rules/core/spelling"
)

const (
	numberPattern = `[+-]?(?:\d[\d_]*(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?(?:\s*%|\s*/\s*\d+)?`
	stepWords     = `step|by|in steps of`
)

var (
	rangeText = generic.Pattern(`(?i)^(?:from\s+)?(` + numberPattern + `)\s*(?:\.\.\.?|-|to|through|thru)\s*(` + numberPattern + `)` +
		`(?:\s*(?:\.\.\.?|` + stepWords + `)\s*(\S.*))?$`)
	commaBeforeStep = generic.Pattern(`(?i),\s*(` + stepWords + `)\b`)
)

// parseRange reads a range's ends, and its step, which may be "". It may run downward.
func parseRange(p rules.Param, fromText, toText, stepText string) ([]rules.Value, error) {
	from, err := p.Parse(fromText)
	if err != nil {
		return nil, err
	}
	to, err := p.Parse(toText)
	if err != nil {
		return nil, err
	}
	if strings.HasSuffix(toText, "%") && !strings.HasSuffix(fromText, "%") && from.Float() >= 1 {
		return nil, Text{}.invalid(p.Name, "the sweep of %s has a %% on one end only; write %s%% to %s", fromText, toText)
	}
	width := to.Float() - from.Float()
	step, err := parseStep(p, stepText, width, strings.HasSuffix(toText, "%"))
	if err != nil {
		return nil, err
	}
	steps := math.Floor(width/step + 1e-9)
	if steps >= limits.Points {
		return nil, tooManyValues(p)
	}
	values := make([]rules.Value, int(steps)+1)
	for i := range values {
		x := from.Float() + float64(float64(i)*step)
		if p.Kind == rules.Int {
			values[i] = rules.IntValue(int(x))
		} else {
			values[i] = rules.NumberValue(decimalNear(x, step))
		}
	}
	return values, nil
}

// parseStep gives a step that has the sign of the range's width.
func parseStep(p rules.Param, text string, width float64, percentages bool) (float64, error) {
	example := "2..20 step 2"
	if p.Kind == rules.Chance || percentages {
		example = "10%..50% step 10%"
	} else if p.Kind == rules.Number {
		example = "1..3 step 0.5"
	}
	if text == "" {
		if p.Kind == rules.Chance || percentages || width != math.Trunc(width) {
			return 0, Text{}.invalid(p.Name, "the sweep of %s needs a step, as in %s", example)
		}
		return math.Copysign(1, width), nil
	}
	step, ok := spelling.ParseNumber(text)
	lacksPercent := percentages && !strings.HasSuffix(text, "%") && math.Abs(step) > math.Abs(width)+1e-9
	if !ok || step == 0 || step < 0 && width > 0 || p.Kind == rules.Int && step != math.Trunc(step) || lacksPercent {
		return 0, Text{}.invalid(p.Name, "the sweep of %s has the step %s; write one as in %s", english.Quote(text), example)
	}
	return math.Copysign(step, width), nil
}

// decimalNear undoes the rounding of repeated steps, so that three steps of 0.1 are 0.3.
func decimalNear(x, step float64) float64 {
	places := max(0, 9-int(math.Floor(math.Log10(math.Abs(step)))))
	near := generic.Must(strconv.ParseFloat(strconv.FormatFloat(x, 'f', places, 64), 64))
	if near == 0 {
		return 0 // not -0
	}
	return near
}
