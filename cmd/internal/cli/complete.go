package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"portent/rules"
	"portent/rules/catalog"
	"portent/scenarios"
)

// completeArgs offers targets, then the first target's parameters, then a parameter's values.
func completeArgs(_ *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	var offers []cobra.Completion
	offer := func(word, help string) {
		if strings.HasPrefix(word, typed) {
			offers = append(offers, cobra.CompletionWithDesc(word, help))
		}
	}
	name, _, valued := strings.Cut(typed, "=")
	for _, p := range paramsOf(args) {
		switch given := slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, p.Name+"=") }); {
		case !valued && !given:
			offer(p.Name+"=", p.Help)
		case p.Name == name && valued && (p.Kind == rules.Enum || p.Kind == rules.Bool):
			for _, value := range scenarios.Options(p) {
				offer(name+"="+value.String(), "")
			}
		}
	}
	switch {
	case valued:
		return offers, cobra.ShellCompDirectiveNoFileComp
	case offers != nil:
		return offers, cobra.ShellCompDirectiveNoSpace
	}
	for _, m := range catalog.Mechanics() {
		offer(m.Name, m.Title)
	}
	for _, s := range scenarios.Library() {
		offer(s.Name, "a shipped scenario")
	}
	return offers, cobra.ShellCompDirectiveDefault
}

// paramsOf gives the parameters of the first target, if that is or names a built-in mechanic. It runs no script.
func paramsOf(args []string) []rules.Param {
	targets, _ := split(args)
	if len(targets) == 0 {
		return nil
	}
	if drafts, err := here.Find(targets[0]); err == nil && len(drafts) > 0 { // a bad target has nothing to complete
		if m := catalog.Find(drafts[0].Mechanic.Text); m != nil {
			return m.Params
		}
	}
	return nil
}
