package script

import (
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
	"portent/rules/own/script/interp"
)

func (p *worker) choose(t *interp.Thread, args interp.Args) interp.Value {
	p.needTable(t)
	name, options, habit := p.choiceOf(t, args)
	usual := 0
	if habit != nil {
		usual = slices.IndexFunc(options, func(option starlark.Value) bool { return equal(option, habit) })
	}
	switch {
	case len(options) == 0 || len(options) > limits.Labels:
		t.Failf("choose was given %d options, but needs from 1 to %d", len(options), limits.Labels)
	case usual < 0:
		t.Failf("the habit %s is not one of the options", shown(habit))
	case len(options) == 1:
		if p.table.CountsPicks() {
			p.table.Forced(p.choiceFor(name, options))
		}
		return interp.ValueOf(options[0])
	case p.table.Chooser == nil && p.sampled == nil: // the pilot has checked the options, and no one will read them
		p.rolls++
		return interp.ValueOf(options[p.table.Choose(nil, usual)])
	}
	p.offered *= float64(len(options))
	choice := p.choiceFor(name, options)
	p.rolls, p.rolledLast, p.choosing = p.rolls+1, p.rolledLast && p.table.Chooser == nil, true
	taken := p.table.Choose(choice, usual)
	p.choosing = false
	return interp.ValueOf(options[taken])
}

// choiceFor gives the same choice again for the same name and options.
func (p *worker) choiceFor(name string, options []starlark.Value) *rules.Choice {
	p.key = append(p.key[:0], name...)
	for _, option := range options {
		_, isBool := option.(starlark.Bool)
		p.key = append(append(p.key, byte(rules.Count(isBool))), typed(option)...)
	}
	return p.choices.fetch(p.key, func() (*rules.Choice, int) { return p.newChoice(name, options), 200 + 40*len(options) + len(p.key) })
}

// choiceOf reads the arguments of choose, and the usual ones quickly. The habit may be nil.
func (p *worker) choiceOf(t *interp.Thread, args interp.Args) (name string, options []starlark.Value, habit starlark.Value) {
	if len(args.Positional()) == 2 && (args.Names == nil || slices.Equal(args.Names.List, []string{"habit"})) {
		text, isText := args.Values[0].Starlark().(starlark.String)
		if items, ok := args.Values[1].AppendItems(p.options[:0]); ok && isText {
			p.options = items
			if t.Weigh(args.Values...); args.Names != nil {
				habit = args.Values[2].Starlark()
			}
			return string(text), items, habit
		}
	}
	return unpackChoice(t, args)
}

func unpackChoice(t *interp.Thread, args interp.Args) (name string, options []starlark.Value, habit starlark.Value) {
	var list starlark.Iterable
	t.Unpack("choose", args, "name", &name, "options", &list, "habit?", &habit)
	return name, slices.Collect(starlark.Elements(list)), habit
}

func equal(x, y starlark.Value) bool {
	same, err := starlark.Equal(x, y)
	return same && err == nil
}

// typed gives an option or a card as a user types it in a replay, which is split at commas.
func typed(v starlark.Value) string {
	text, ok := starlark.AsString(v)
	if !ok {
		text = v.String()
	}
	if strings.Contains(text, ",") || strings.Contains(text, "\n") {
		text = strings.Join(strings.Fields(strings.ReplaceAll(text, ",", " ")), " ")
	}
	return text
}

func (p *worker) newChoice(name string, options []starlark.Value) *rules.Choice {
	if len(p.key) > limits.StateBytes {
		p.thread.Failf("the choice's name and options take %d characters to write; the limit is %d", len(p.key), limits.StateBytes)
	}
	choice, names := &rules.Choice{Name: printable(name, longestLabel), FactsTellAll: !p.isPart && !p.plan.tellsDice}, generic.Map(options, typed)
	for i, option := range names {
		if slices.Contains(names[:i], option) {
			p.thread.Failf("the option %s is given twice; each must differ", english.Quote(option))
		}
		choice.Options = append(choice.Options, rules.Option{Name: printable(option, longestLabel)})
		if yes, ok := options[i].(starlark.Bool); ok {
			choice.Options[i].Text = yesNo(bool(yes))
		}
	}
	return choice
}
