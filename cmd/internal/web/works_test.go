package web

import "testing"

func TestThePageKeepsWhenASequenceWorks(t *testing.T) {
	e := newEditor(t, "twice.yaml\nsequence: [{mechanic: flip.star, times: 2}]\nworks: wins >= 1", flip("0.2"))
	e.shows("36.0%")
	e.set(edit{keyWorks: {"wins == 1"}})
	e.shows("32.0%")
}
