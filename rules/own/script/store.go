package script

import (
	"bytes"
	"hash/maphash"
)

// A saved state has an empty key if the first step has still to call start, which rolls.
type saved struct {
	key  []byte
	work int // on the way by which it was first reached, so that exploring meets the limit as playing would
}

// A store numbers states by their keys. The zero store is empty.
type store struct {
	now    saved
	keys   []byte // all of them, end to end; none changes once written
	states []storedState
	slots  []storeSlot // open addressing; the length is a power of two
}

type storedState struct{ end, work uint32 }

type storeSlot struct {
	hash   uint32
	number uint32 // a state's plus 1, or 0 for none
}

var keySeed = maphash.MakeSeed()

func (s *store) keyOf(id int) []byte {
	start, end := uint32(0), s.states[id].end
	if id > 0 {
		start = s.states[id-1].end
	}
	return s.keys[start:end:end]
}

func (s *store) Load(id int) { s.loadFrom(s, id) }

func (s *store) loadFrom(other *store, id int) {
	s.now = saved{append(s.now.key[:0], other.keyOf(id)...), int(other.states[id].work)}
}

func (s *store) Save() int {
	if 2*len(s.states) >= len(s.slots) {
		s.grow()
	}
	hash := uint32(maphash.Bytes(keySeed, s.now.key))
	for at := hash; ; at++ {
		slot := &s.slots[int(at)&(len(s.slots)-1)]
		if slot.number == 0 {
			s.keys = append(s.keys, s.now.key...)
			s.states = append(s.states, storedState{uint32(len(s.keys)), uint32(s.now.work)})
			*slot = storeSlot{hash, uint32(len(s.states))}
		} else if slot.hash != hash || !bytes.Equal(s.keyOf(int(slot.number-1)), s.now.key) {
			continue
		}
		return int(slot.number - 1)
	}
}

func (s *store) grow() {
	old := s.slots
	s.slots = make([]storeSlot, max(64, 2*len(old)))
	for _, slot := range old {
		if slot.number == 0 {
			continue
		}
		at := int(slot.hash) & (len(s.slots) - 1)
		for s.slots[at].number != 0 {
			at = (at + 1) & (len(s.slots) - 1)
		}
		s.slots[at] = slot
	}
}

// empty forgets every state, but keeps the memory of a small store. Keys that were handed out stay as they are.
func (s *store) empty() {
	if len(s.states) > 1000 {
		*s = store{}
	}
	clear(s.slots)
	s.states, s.keys = s.states[:0], nil
}
