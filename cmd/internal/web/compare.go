package web

import (
	"cmp"
	"slices"
	"strings"

	"portent/rules"
	"portent/scenarios"
	"portent/sim/analysis"
)

// compareTab is the designer's question that compares two versions.
const compareTab = "compare"

// compareTitle words the button that compares, or is "" if there is nothing to compare with.
func compareTitle(s setup) string {
	switch {
	case s.draft.Variants != nil:
		return "What changed"
	case bookOf(s) != nil:
		return "Compare with the book"
	}
	return ""
}

// compareButton leads to the comparison from the GM's view, which has no tabs.
func compareButton(s setup) []action {
	if s.designing || bookOf(s) == nil && s.pins == nil {
		return nil
	}
	return []action{{Text: compareTitle(s), Edit: edit{keyView: {designView}, keyTab: {compareTab}}}}
}

// bookOf gives the mechanic that the page's house rule extends, or nil if it plays none.
func bookOf(s setup) *rules.Mechanic {
	if m := s.mechanics[0]; s.steps == nil && len(m.Plays) == 1 {
		return m.Plays[0]
	}
	return nil
}

// compare holds the variant on show, or else the last, to the version that was pinned before it. With no variants, it
// holds a house rule to the book.
func (r *request) compare(q analysis.Question) (*analysis.Answer, error) {
	if compareTitle(r.setup) == "" {
		return nil, faults{{Message: "There is nothing to compare with yet.", Fixes: pinButton(r.setup)}}
	}
	if err := cmp.Or(checkEmptied(r.address, engineParams...), checkLog(r)); err != nil {
		return nil, err
	}
	newer, older := cmp.Or(r.edited, len(r.draft.Variants)), 0
	if newer > 0 && r.versionOf(newer-1) != r.versionOf(0) {
		older = newer - 1
	}
	after, err := r.versionDraft(newer)
	if err != nil {
		return nil, err
	}
	before, err := r.versionDraft(older)
	if err != nil {
		return nil, err
	}
	if newer == 0 {
		byTheBook(before, r.mechanics[0])
	}
	return r.ask(q, before, after)
}

// versionDraft gives a variant alone, with the goals and the texts of its own files.
func (r *request) versionDraft(variant int) (*scenarios.Draft, error) {
	alone := r.setup
	alone.designing, alone.edited, alone.unchanged = false, variant, false
	d, err := alone.playedDraft()
	if err != nil {
		return nil, err
	}
	lib, err := libraryOf(r, variant)
	if err != nil {
		return nil, err
	}
	opened := r.opened
	if lib != r.library {
		opened = lib.all[0]
	}
	if opened != nil {
		d.Expect = slices.DeleteFunc(slices.Clone(opened.draft.Expect), picksVariants)
	}
	for _, s := range lib.scripts {
		if s.Mechanic == r.mechanics[variant] {
			d.AddFiles(s.files)
		}
	}
	return d, nil
}

// picksVariants reports whether a goal is for only some variants. A comparison plays each alone, so cannot test it.
func picksVariants(g scenarios.ExpectDraft) bool { return strings.Contains(g.Where.Text, "variant") }

// untestedGoals tells of those, or gives "".
func untestedGoals(s setup) string {
	if s.opened == nil || !slices.ContainsFunc(s.opened.draft.Expect, picksVariants) {
		return ""
	}
	return "The goals that hold for only some changes are not tested here. “Search” tests them."
}

// byTheBook makes a house rule's draft play the book, without the settings that only the house rule has.
func byTheBook(d *scenarios.Draft, house *rules.Mechanic) {
	book := house.Plays[0]
	d.Loaded, d.Expect = book, nil
	d.Settings = slices.DeleteFunc(slices.Clone(d.Settings), func(s scenarios.Setting) bool {
		return !slices.Contains(rules.ParamNames(book.Params), s.Name.Text) && s.Name.Text != scenarios.ByCharacter
	})
}
