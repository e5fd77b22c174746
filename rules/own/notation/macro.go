package notation

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
	"portent/rules/core/spelling"
)

var (
	query   = generic.Pattern(`\?\{([^{}|]*)((?:\|[^{}|]*)*)\}`)
	option  = generic.Pattern(`(?i)&\{(tracker(:[+-])?|noerror)\}`)
	chat    = generic.Pattern(`(?im)^\s*/(me|em|emote|emas|as|desc|w|ooc|fx)\b|&\{template:`)
	prose   = generic.Pattern(`\pL{3,}`)
	outside = generic.Pattern(`\bd\d|\dd[\d%f]|\x00\s*[-+*/]\s*[\d(@]|[\d)]\s*[-+*/]\s*\x00`) // dice, or a sum round an inline roll
)

// queryParam gives the parameter that a Roll20 query stands for, and for a menu, the text of each option.
func queryParam(text string) (p rules.Param, menu []string) {
	parts := query().FindStringSubmatch(text)
	title, answers := strings.TrimSpace(parts[1]), strings.Split(parts[2], "|")[1:]
	name := cmp.Or(variableName(strings.ToLower(title)), "query")
	if reserved(name) {
		name += "_query"
	}
	p = rules.Param{Name: name, Title: cmp.Or(title, name), Help: "The answer to the roll's query.", Min: -limits.Sides, Max: limits.Sides, Main: true}
	switch {
	case len(answers) == 0 || len(answers) == 1 && strings.TrimSpace(answers[0]) == "":
		p.Required = true
	case len(answers) == 1:
		p.Kind, p.Default = rules.Text, rules.TextValue(answers[0])
		if n, ok := spelling.ParseInt(answers[0]); ok {
			p.Kind, p.Default = rules.Int, rules.IntValue(n)
		}
	default:
		for _, answer := range answers {
			label, value, labelled := strings.Cut(answer, ",")
			if !labelled {
				value = label
			}
			p.Options, menu = append(p.Options, rules.Option{Name: strings.TrimSpace(label)}), append(menu, value)
		}
		p.Kind, p.Default = rules.Enum, rules.TextValue(p.Options[0].Name)
	}
	return p, menu
}

// answerQueries puts the answer to each query in its place, as Roll20 does, and lists the queries as parameters.
// One with no answer becomes an @name.
func answerQueries(text string, values rules.Values) (string, []rules.Param) {
	var params []rules.Param
	answers := map[string]string{}
	text = query().ReplaceAllStringFunc(spelling.Plain(text), func(asked string) string {
		p, menu := queryParam(asked)
		if answer, again := answers[p.Name]; again {
			return answer
		}
		value := rules.WithDefaults([]rules.Param{p}, values)[p.Name]
		answer := value.String()
		switch {
		case !value.IsSet():
			answer = "@{" + p.Name + "}"
		case p.Kind == rules.Enum:
			if i := slices.Index(p.Options, rules.Option{Name: answer}); i >= 0 {
				answer = menu[i]
			}
		case p.Kind == rules.Int && strings.ContainsAny(query().FindStringSubmatch(asked)[2], "+-"):
			answer = "+(" + answer + ")" // the macro may rely on the sign: 1d20?{bonus|+2}
		case p.Kind == rules.Int:
			answer = "(" + answer + ")"
		}
		params, answers[p.Name] = append(params, p), answer
		return answer
	})
	return text, params
}

// onlyRoll gives the one roll in a saved macro, without the chat round it. Other text comes back whole.
func onlyRoll(text string) (string, error) {
	text = option().ReplaceAllString(text, " ")
	var found []string
	var rest strings.Builder
	for line := range strings.Lines(text) {
		if command().MatchString(strings.ToLower(strings.TrimSpace(line))) {
			found = append(found, strings.TrimSpace(line))
			continue
		}
		for line != "" {
			before, roll, after := cutInline(line)
			if rest.WriteString(strings.ToLower(before)); roll != "" {
				found = append(found, roll)
				rest.WriteByte(0)
			}
			line = after
		}
	}
	around := variable().ReplaceAllString(label().ReplaceAllString(rest.String(), ""), "@")
	words := slices.ContainsFunc(prose().FindAllString(around, -1), func(word string) bool {
		return !allModifiers(word) && !strings.Contains(around, word+"(")
	})
	switch {
	case !chat().MatchString(text) && (!words || found == nil || outside().MatchString(around)):
		return text, nil
	case found == nil:
		return "", errors.New("the macro rolls no dice; put its roll in double brackets, as in [[1d20+5]]")
	case len(found) > 1:
		return "", fmt.Errorf("the macro makes %d rolls; give one of them: %s", len(found), english.Join(generic.Map(found, english.Quote), "or"))
	case outside().MatchString(around):
		return "", fmt.Errorf("the macro has dice or a sum outside its roll, %s, which Roll20 only prints; give the roll alone, with all that counts", english.Quote(found[0]))
	}
	return found[0], nil
}

// cutInline cuts text round its first inline roll, which may hold others, and labels.
func cutInline(text string) (before, roll, after string) {
	start, depth := strings.Index(text, "[["), 0
	for i := start; start >= 0 && i < len(text); i++ {
		if depth += rules.Count(text[i] == '[') - rules.Count(text[i] == ']'); depth == 0 {
			return text[:start], text[start : i+1], text[i+1:]
		}
	}
	return text, "", ""
}
