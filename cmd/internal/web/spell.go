package web

import (
	"cmp"
	"maps"
	"slices"

	"portent/rules"
)

// A spellBuilder is the heading of the fields that build a spell.
type spellBuilder struct {
	Sum  string `json:"sum"`  // how its difficulty adds up
	Open bool   `json:"open"` // it has some of the settings that matter most
}

// spellFields gives the kind of spell, and then only what that kind can buy. Picking another kind drops what it cannot.
func spellFields(params []rules.Param, fieldFor func(rules.Param) field, a address) []field {
	params = slices.DeleteFunc(slices.Clone(params), func(p rules.Param) bool { return !p.Spell })
	if len(params) == 0 {
		return nil
	}
	kind := fieldFor(params[0])
	picked := cmp.Or(a.Get(kind.Key), kind.Fallback)
	var fields []field
	if len(kind.Options) > 1 {
		fields = []field{kind}
	}
	for _, p := range params[1:] {
		f := fieldFor(p)
		takes := func(name string) bool { return p.For == nil || slices.Contains(p.For, name) }
		if takes(picked) || kind.Locked != "" || f.Locked != "" || f.Told != "" {
			fields = append(fields, f)
		}
		for i, o := range kind.Options {
			if !takes(o.Name) && a.Has(f.Key) {
				kind.Options[i].Edit = edit{f.Key: nil}
				maps.Copy(kind.Options[i].Edit, o.Edit)
			}
		}
	}
	return fields
}
