package ask

import "regexp"

// MeanSign is the sign of a clause that asks for its measure's mean.
const MeanSign = "mean"

var clauseForm = regexp.MustCompile(`^(?:mean\(([\pL\pN_]+)\)|([\pL\pN_]+)(?: (>=|<=|==|!=|>) ?("[^"]*"|[^"=<>]*))?)$`)

// Clause gives the parts of an ask of one measure, whose value may be half typed. They are all "" for any other ask.
func Clause(text string) (measure, sign, value string) {
	switch parts := clauseForm.FindStringSubmatch(text); {
	case parts == nil:
		return "", "", ""
	case parts[1] != "":
		return parts[1], MeanSign, ""
	default:
		return parts[2], parts[3], parts[4]
	}
}
