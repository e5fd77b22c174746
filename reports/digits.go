package reports

import (
	"math"
	"strconv"
	"strings"

	"portent/rules/core/ask"
	"portent/rules/core/english"
	"portent/sim"
)

// What stands in a cell in place of digits, or beside them. Legend explains each.
const (
	impossible = "—"
	neverSeen  = "never seen"
	alwaysSeen = "always seen"
	noValue    = "n/a"
	unsettled  = "unsettled"
	unvaried   = "≈"
	unreliable = "?"
)

// Figure gives an estimate with no digit that its interval does not support: the unit of the last is at least the
// interval's half-width. Where not even a whole unit is supported, it gives the interval.
func Figure(e sim.Estimate) string { return Rounded(e, nil) }

// Rounded is Figure with so many decimals, or as many of them as are supported. With nil it picks them itself.
func Rounded(e sim.Estimate, digits *int) string {
	near, text := round(e, digits)
	if e.Status == sim.Unreliable {
		text += unreliable
	}
	return near.sign + text + learnedMark(e)
}

// learnedMark follows a figure of learned play.
func learnedMark(e sim.Estimate) string {
	if e.Learned {
		return " (learned)"
	}
	return ""
}

// A relation is how an estimate stands to the digits that are given for it.
type relation struct{ sign, word string }

var (
	equal   = relation{}
	under   = relation{"<", "under "}
	over    = relation{">", "over "}
	roughly = relation{unvaried, "about "}
)

func round(e sim.Estimate, digits *int) (relation, string) {
	switch {
	case e.Status == sim.Undefined:
		return equal, noValue
	case e.Status == sim.Unsettled:
		return equal, unsettled
	case e.Kind == ask.Chance:
		return percent(e, digits)
	case e.Status == sim.Unvaried:
		return roughly, Plain(e.Value)
	case e.Kind == ask.Mean:
		return mean(e, digits)
	case e.Low == e.High:
		return equal, Plain(e.Value)
	}
	return equal, between(Plain(e.Low), Plain(e.High))
}

func halfWidth(e sim.Estimate) float64 { return (e.High - e.Low) / 2 }

// supported is the most decimal places whose unit is at least a half-width. It may be negative.
func supported(half float64) int {
	const most = 12
	if half <= 0 {
		return most
	}
	return min(most, int(math.Floor(-math.Log10(half))))
}

// percentPlaces is the decimal places of a chance in percent. A column's cells agree, unless one supports fewer.
func percentPlaces(e sim.Estimate) int {
	places := 1
	if e.Trials > 0 {
		places = max(1, supported(98/math.Sqrt(float64(e.Trials))))
	}
	return min(places, supported(100*halfWidth(e)))
}

func percent(e sim.Estimate, digits *int) (relation, string) {
	switch e.Status {
	case sim.Impossible:
		return equal, impossible
	case sim.Certain:
		return equal, "100%"
	case sim.NeverSeen:
		return equal, neverSeen
	case sim.AlwaysSeen:
		return equal, alwaysSeen
	case sim.TooRare:
		return roughly, "0%"
	case sim.AllButCertain:
		return roughly, "100%"
	default:
	}
	places := percentPlaces(e)
	if digits != nil {
		places = min(*digits, supported(100*halfWidth(e)))
	}
	scale := math.Pow10(max(0, places))
	whole := 100 * scale
	text := func(units float64) string { return fixed(units/scale, max(0, places)) }
	value, low, high := math.Round(e.Value*whole*nudge), math.Floor(e.Low*whole+1e-9), math.Ceil(e.High*whole-1e-9)
	switch {
	case value == 0 || e.High*whole < 1-1e-9 || places < 0 && low == 0:
		return under, text(max(1, high)) + "%"
	case value == whole || e.Low*whole > whole-1+1e-9 || places < 0 && high == whole:
		return over, text(min(whole-1, low)) + "%"
	case places < 0:
		return equal, between(text(low), text(high)) + "%"
	}
	return equal, text(value) + "%"
}

// meanPlaces is the decimal places of a mean: about three digits in all, and never more than are supported.
func meanPlaces(e sim.Estimate) int {
	places := 2
	switch size := math.Abs(e.Value); {
	case size >= 1000:
		places = 0
	case size >= 100:
		places = 1
	case size < 0.01 && size >= 0.00001:
		places = 1 - int(math.Floor(math.Log10(size)))
	}
	return min(places, supported(halfWidth(e)))
}

func mean(e sim.Estimate, digits *int) (relation, string) {
	places := meanPlaces(e)
	if digits != nil {
		places = min(*digits, supported(halfWidth(e)))
	}
	if places < 0 {
		return equal, between(fixed(math.Floor(e.Low), 0), fixed(math.Ceil(e.High), 0))
	}
	unit := math.Pow10(-places)
	if e.Value > 1e-14 && e.Value < unit/2 && e.Low > 0 {
		return under, fixed(math.Ceil(e.High/unit)*unit, places)
	}
	return equal, fixed(e.Value, places)
}

// Interval gives an estimate's interval, rounded outward, or "" if it has none.
func Interval(e sim.Estimate) string { return interval(e, between) }

// DashedInterval is Interval with a dash even between negative numbers, for use where "to" means something else.
func DashedInterval(e sim.Estimate) string {
	return interval(e, func(low, high string) string { return low + "–" + high })
}

func interval(e sim.Estimate, between func(low, high string) string) string {
	if e.Exact || !e.Known() || e.Low == e.High {
		return ""
	}
	scale, sign := 1.0, ""
	if e.Kind == ask.Chance {
		scale, sign = 100, "%"
	}
	places := max(0, supported(scale*halfWidth(e))+1)
	units := math.Pow10(places)
	low, high := math.Floor(e.Low*scale*units)/units, math.Ceil(e.High*scale*units)/units
	if e.Kind == ask.Percentile {
		return between(Plain(e.Low), Plain(e.High))
	}
	return between(fixed(low, places), fixed(high, places)) + sign
}

// Signed gives a difference with its sign and, if it is simulated, the half-width of its interval.
// A difference of chances is in percentage points.
func Signed(e sim.Estimate) string { return difference(e, "+") }

// Unsigned is Signed for a difference that cannot be negative.
func Unsigned(e sim.Estimate) string { return difference(e, "") }

func difference(e sim.Estimate, plus string) string {
	scale, places := 1.0, meanPlaces(e)
	if e.Kind == ask.Chance {
		scale, places = 100, min(1, supported(100*halfWidth(e)))
	}
	if e.Kind == ask.Percentile && e.Value == math.Trunc(e.Value) {
		places = 0
	}
	places = max(0, places)
	unit, size := math.Pow10(-places), scale*math.Abs(e.Value)
	text := fixed(size, places)
	switch {
	case e.Exact && size < 1e-10:
		return "0"
	case e.Exact && size < unit/2:
		text = "<" + fixed(unit, places)
		fallthrough
	case size >= unit/2:
		text = map[bool]string{true: plus, false: "−"}[e.Value > 0] + text
	}
	if half := scale * halfWidth(e); half > 0 {
		text += " ±" + fixed(math.Ceil(half/unit)*unit, places)
	}
	if e.Status == sim.Unreliable {
		text += unreliable
	}
	return text
}

// Plain gives a number that is known exactly, such as a count or a parameter's value. A fraction has at most six digits.
func Plain(x float64) string {
	if x == math.Trunc(x) {
		return fixed(x, 0)
	}
	text := fixed(x, max(0, 5-int(math.Floor(math.Log10(math.Max(math.Abs(x), 1e-30))))))
	if strings.Contains(text, ".") {
		text = strings.TrimRight(strings.TrimRight(text, "0"), ".")
	}
	return text
}

// Full gives a number in full precision, as programs and spreadsheets read it, or "" for none.
func Full(x float64) string {
	if math.IsNaN(x) {
		return ""
	}
	format := byte('f')
	if size := math.Abs(x); x != 0 && (size < 1e-6 || size >= 1e21) {
		format = 'e'
	}
	return strconv.FormatFloat(x, format, -1, 64)
}

// nudge makes an exact half round up, however its last bits fell in the sum that gave it.
const nudge = 1 + 1e-14

// fixed rounds half away from zero, as people do, and writes commas between thousands and a true minus.
func fixed(x float64, places int) string {
	units := math.Abs(x) * math.Pow10(places)
	if units < 1e12 {
		units *= nudge
	}
	units = math.Round(units)
	text := english.Thousands(strconv.FormatFloat(units/math.Pow10(places), 'f', places, 64))
	if x < 0 && units > 0 {
		return "−" + text
	}
	return text
}

func between(low, high string) string {
	if strings.HasPrefix(low, "−") {
		return low + " to " + high
	}
	return low + "–" + high
}
