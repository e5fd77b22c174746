// Package prose holds a report's sentences as data, so that a front end can pick and place them without reading them.
package prose

import "slices"

// A Role is what a sentence tells.
type Role string

// The roles that are parts of a report, each printed in a place of its own.
const (
	Author     Role = "author"     // the author's own paragraphs
	Setting    Role = "setting"    // what was played
	Reading    Role = "reading"    // how free text was understood
	Finding    Role = "finding"    // the answer
	Warning    Role = "warning"    // what is amiss in the question
	Assumption Role = "assumption" // what the answer rests on
	Suggestion Role = "suggestion" // what would do better
	Method     Role = "method"     // how the numbers were made
)

// The narrower roles.
const (
	Aim     Role = "aim"     // what advice counts as better
	Success Role = "success" // whether it works
	Danger  Role = "danger"
	Cost    Role = "cost"
	Span    Role = "span"   // the least and the most that the chief figures come to
	Advice  Role = "advice" // what to do now
	Gain    Role = "gain"   // what the advice gains on the habit
	Flaw    Role = "flaw"   // in a table of the user's own
	Engine  Role = "engine" // the engine, trials, seed and version
)

// Part gives the part of a report that a role belongs to.
func (r Role) Part() Role {
	switch r {
	case Aim:
		return Setting
	case Success, Danger, Cost, Span, Advice, Gain:
		return Finding
	case Flaw:
		return Warning
	case Engine:
		return Method
	default:
		return r
	}
}

// A Sentence is one statement in plain text, which stands or goes whole.
type Sentence struct {
	Role   Role
	Text   string
	RunsOn bool // it continues the paragraph before it
}

// Sentences are in the order in which each part's are read.
type Sentences []Sentence

// Add adds each text that is not empty, as a paragraph.
func (s *Sentences) Add(role Role, texts ...string) {
	for _, text := range texts {
		if text != "" {
			*s = append(*s, Sentence{Role: role, Text: text})
		}
	}
}

// Prepend is Add at the start.
func (s *Sentences) Prepend(role Role, texts ...string) {
	var first Sentences
	first.Add(role, texts...)
	*s = append(first, *s...)
}

// AddParagraph adds sentences of one part as one paragraph.
func (s *Sentences) AddParagraph(paragraph Sentences) {
	for i, one := range paragraph {
		one.RunsOn = i > 0
		*s = append(*s, one)
	}
}

// Drop takes out the sentences of a role, or of a whole part.
func (s *Sentences) Drop(role Role) {
	*s = slices.DeleteFunc(*s, func(one Sentence) bool { return one.Role == role || one.Role.Part() == role })
}

// Paragraphs joins the sentences that run on to their first, whose role they take.
func (s Sentences) Paragraphs() Sentences {
	var all Sentences
	for _, one := range s {
		if one.RunsOn {
			all[len(all)-1].Text += " " + one.Text
		} else {
			all = append(all, one)
		}
	}
	return all
}

// Texts gives the paragraphs of some parts, a part at a time.
func (s Sentences) Texts(parts ...Role) []string {
	var texts []string
	for _, part := range parts {
		for _, one := range s.Paragraphs() {
			if one.Role.Part() == part {
				texts = append(texts, one.Text)
			}
		}
	}
	return texts
}
