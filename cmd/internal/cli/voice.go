package cli

import (
	"fmt"
	"io"
	"strings"

	"portent/reports"
	"portent/reports/table"
	"portent/rules"
)

// voice words reports for someone at a command line.
var voice = reports.Voice{Typed: true, Hint: func(kind reports.Hint, subject string) string {
	switch kind {
	case reports.WholeTable:
		return "--table all gives them all"
	case reports.MoreTables:
		return "more tables, with --table: " + subject
	case reports.SeeRulings:
		return `"portent list ` + subject + ` --full" explains them`
	case reports.SeeAdvice:
		return `"portent advise" tells how`
	case reports.OnePoint:
		return "for one casting in words, give each swept parameter one value, as in " + subject
	case reports.AnotherPoint:
		return "name=value picks another"
	case reports.AnotherSeed:
		return "--seed gives another"
	case reports.PlayOn:
		return "to play on from any point, give the results up to it, as in --after '" + strings.ReplaceAll(subject, "'", "’") + "'" // both read alike
	case reports.TheRest:
		return "--full tells the rest"
	case reports.MoreTrials:
		return "or raise --max-trials"
	}
	return ""
}}

var remedies = map[rules.Remedy]string{
	rules.Simulate:     "; simulate it instead, with --simulate",
	rules.Sweep:        "; to try each, put it under sweep",
	rules.SeeMechanics: `; "portent list" shows what there is`,
	rules.StartFile:    `; "portent new MECHANIC" writes a scenario to start from`,
	rules.GiveFont:     "; name a TTF or OTF file that has it with --font",
}

// printError gives each fault a line, with its remedy. What it quotes is indented below.
func printError(w io.Writer, err error) {
	for _, fault := range rules.Errors(err) {
		start := "portent:"
		for line := range strings.Lines(fault.Error() + remedies[fault.Remedy]) {
			if line = table.Clean(line); line != "" {
				fmt.Fprintln(w, start, line)
				start = "   "
			}
		}
	}
}
