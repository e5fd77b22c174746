package script

import (
	"fmt"
	"slices"

	"portent/rules"
	"portent/rules/core/ask"
	"portent/rules/core/english"
)

const mostHeadlines = 5

// present gives a mechanic the figures and charts that its measures suggest, unless the script names its own figures.
func (s *script) present(m *rules.Mechanic, usual *game) error {
	var figures []rules.Figure
	if rules.CanSucceed(m.Measures) {
		figures = append(figures, rules.Figure{Title: "Success", Ask: "success"})
	}
	chanceOf := func(measure, label string) {
		figure := rules.Figure{Title: english.Capital(words(label)), Ask: measure + " == " + label}
		if !isIdentifier(label) {
			figure.Ask = fmt.Sprintf(`%s == "%s"`, measure, label)
		}
		if _, err := ask.Parse(figure.Ask, m.Measures); err == nil {
			figures = append(figures, figure)
		}
	}
	for _, label := range s.worst {
		chanceOf(rules.Outcome, label)
	}
	for _, measure := range m.Measures {
		switch {
		case measure.Labels != nil:
			m.Charts = append(m.Charts, rules.Chart{Kind: rules.Stack, Figure: measure.Name})
		case measure.YesNo:
			figures = append(figures, rules.Figure{Title: english.Capital(measure.Title), Ask: measure.Name + " == 1"})
		default:
			figures = append(figures, rules.Figure{Title: "Mean " + measure.Title, Ask: measure.Name})
			m.Charts = append(m.Charts, rules.Chart{Kind: rules.Distribution, Figure: measure.Name})
		}
	}
	if len(figures) == 0 { // only labels that every point of a sweep has will do
		name := m.Measures[0].Name
		for _, label := range m.Measures[0].Labels {
			if !m.Measures[0].Guessed || slices.Contains(s.outline.written[name], label.Name) ||
				usual.survey.seen[[2]string{name, label.Name}] && slices.Contains(s.outline.texts, label.Name) {
				chanceOf(name, label.Name)
			}
		}
	}
	m.Headlines = figures[:min(len(figures), mostHeadlines)]
	if err := s.addFigures(m); err != nil {
		return err
	}
	if len(m.Headlines) > 0 {
		m.Charts = slices.Insert(m.Charts, 0, rules.Chart{Kind: rules.Curve, Figure: m.Headlines[0].Ask})
	}
	return nil
}

// addFigures puts the script's headlines in place of a mechanic's, and its dangers after the mechanic's.
func (s *script) addFigures(m *rules.Mechanic) error {
	for _, figure := range s.headlines {
		if _, err := ask.ParseAt(figure.Ask, m.Measures, m.Params, m.Complete(nil)); err != nil {
			return s.at("headlines", "%w", err)
		}
		m.Headlines = s.headlines
	}
	for _, danger := range s.dangers {
		parsed, err := ask.ParseAt(danger.Ask, m.Measures, m.Params, m.Complete(nil))
		if err == nil && parsed.Kind != ask.Chance {
			err = fmt.Errorf("the danger %s must be a condition, such as harm >= 2, but is %s", english.Quote(danger.Title), english.Quote(danger.Ask))
		}
		if err != nil {
			return s.misdeclared("dangers", s.at("dangers", "%w", err))
		}
	}
	m.Dangers = slices.Concat(m.Dangers, s.dangers)
	return nil
}
