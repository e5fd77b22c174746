package script

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"portent/rules"
	"portent/rules/core/dice"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
	"portent/rules/own/script/interp"
)

// hands are the ways to draw from one deck.
type hands struct {
	cards [][]byte // each different one as a key, in rising order
	*dice.Deck
}

func (p *worker) draw(t *interp.Thread, args interp.Args) interp.Value {
	var (
		given starlark.Value
		n     int
	)
	p.needTable(t)
	t.Unpack("draw", args, "cards", &given, "n", &n)
	deck, ok := given.(starlark.Indexable)
	switch _, iterable := given.(starlark.Iterable); {
	case !ok || !iterable:
		t.Failf("draw needs a list or a tuple of cards, but was given %s", shown(given))
	case deck.Len() > limits.Cards:
		t.Failf("the deck has %d cards; the limit is %d", deck.Len(), limits.Cards)
	case n < 0 || n > deck.Len():
		t.Failf("draw cannot take %d from a deck of %s", n, english.Count(deck.Len(), "card", "cards"))
	}
	p.key = binary.AppendVarint(p.key[:0], int64(n))
	var err error
	if p.key, err = t.AppendItems(p.key, given); err != nil {
		t.Failf("each card must be a number, a string, or a tuple or struct of those, and small enough for a state")
	}
	if !p.isSeen() {
		return p.deal(deck, n)
	}
	h := p.ownHands.fetch(p.key, func() (*hands, int) {
		h, found := p.shared.hands.Find(p.key)
		if !found {
			h = p.newHands(given.(starlark.Iterable), n)
			p.shared.hands.Keep(p.key, h, h.Bytes+len(p.key))
		}
		return h, h.Bytes + len(p.key)
	})
	t.Charge(h.Work)
	p.thrown = h.Draw(p.thrown[:0], &p.counted)
	hand, cards := t.NewList(n)
	for i, card := range p.thrown {
		cards[i] = t.ValueFrom(h.cards[card]).Starlark()
	}
	return hand
}

// places are rolls of a place among so many cards.
var places = generic.Memo(func(cards int) *rules.Roll {
	return &rules.Roll{Name: "a card's place", Dist: rules.Uniform(0, cards-1)}
})

// deal is draw for a trial, where listing the hands of each deck that it thins to would cost far more than it saves.
func (p *worker) deal(deck starlark.Indexable, n int) interp.Value {
	_, cards := p.thread.NewList(deck.Len())
	for i := range cards {
		cards[i] = deck.Index(i)
	}
	hand, drawn := p.thread.NewList(n)
	for i := range drawn {
		last := len(cards) - 1 - i
		place := p.Roll(places(last + 1))
		drawn[i], cards[place] = cards[place], cards[last]
	}
	slices.SortFunc(drawn, compareCards)
	return hand
}

func (p *worker) newHands(deck starlark.Iterable, n int) *hands {
	h, cards := &hands{}, slices.SortedStableFunc(starlark.Elements(deck), compareCards)
	var kinds []dice.Cards
	for i, card := range cards {
		if i == 0 || compareCards(cards[i-1], card) != 0 {
			key, err := p.thread.AppendState(nil, interp.ValueOf(card))
			p.thread.Check(err)
			h.cards, kinds = append(h.cards, key), append(kinds, dice.Cards{Name: printable(typed(card), longestLabel)})
		}
		kinds[len(kinds)-1].Count++
	}
	h.Deck = dice.NewDeck(fmt.Sprintf("draw %d of %s", n, english.Count(len(cards), "card", "cards")), kinds, n)
	return h
}

// compareCards puts numbers first, and then other cards by their type. Within a type the order is the language's.
func compareCards(a, b starlark.Value) int {
	x, isNumber := starlark.AsFloat(a)
	y, alsoNumber := starlark.AsFloat(b)
	if isNumber && alsoNumber && x != y {
		return cmp.Compare(x, y)
	} else if isNumber != alsoNumber || a.Type() != b.Type() {
		return cmp.Or(rules.Count(alsoNumber)-rules.Count(isNumber), strings.Compare(a.Type(), b.Type()))
	}
	switch a := a.(type) {
	case starlark.String:
		return cmp.Compare(a, b.(starlark.String))
	case starlark.Tuple:
		return slices.CompareFunc(a, b.(starlark.Tuple), compareCards)
	case *interp.Struct:
		if order := slices.CompareFunc(fieldsOf(a), fieldsOf(b.(*interp.Struct)), compareCards); order != 0 {
			return order
		}
	}
	return strings.Compare(a.String(), b.String())
}

func fieldsOf(s *interp.Struct) (fields []starlark.Value) {
	for _, field := range s.Fields {
		fields = append(fields, field)
	}
	return fields
}
