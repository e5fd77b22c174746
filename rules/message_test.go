package rules_test

import (
	"testing"

	"portent/rules"
)

func TestAMessageKeepsItsSettingsAndAsidesApart(t *testing.T) {
	marked := func(s rules.Setting) string { return "<" + s.String() + ">" }
	habit := rules.Messagef("You pay $cost (%s)%v.", "100%", rules.See("pay"))
	whole := rules.Messagef("%v It needs %v.", habit, rules.AnyOf("rest", "short", "long"))
	if got, want := whole.Words(marked), "You pay $cost (100%) (<pay>). It needs <rest=short> or <rest=long>."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got, want := whole.WithoutAsides().String(), "You pay $cost (100%). It needs rest=short or rest=long."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	wrapped := rules.Errors(rules.Place{File: "a"}.Wrap(rules.Refuse("dice", "is %d", 5)))[0]
	if got, want := wrapped.Words(marked), "a: <dice> is 5"; got != want || wrapped.Param != "dice" {
		t.Errorf("got %q, which blames %q; want %q", got, wrapped.Param, want)
	}
}
