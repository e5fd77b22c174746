package script

import "unsafe"

// A saved state has an empty key if the first step has still to call start, which rolls.
type saved struct {
	key  []byte
	work int // on the way by which it was first reached, so that exploring meets the limit as playing would
}

// A store numbers states by their keys. The zero store is empty.
type store struct {
	now     saved
	states  []saved
	numbers map[string]int
	room    []byte // for keys, which never change once written
	bytes   int
}

func (s *store) Load(id int) { s.loadFrom(s, id) }

func (s *store) loadFrom(other *store, id int) {
	s.now = saved{append(s.now.key[:0], other.states[id].key...), other.states[id].work}
}

func (s *store) Save() int {
	if id, known := s.numbers[string(s.now.key)]; known {
		return id
	}
	size := len(s.now.key)
	if s.bytes += size; len(s.room) < size {
		s.room = make([]byte, max(size, min(s.bytes, 1<<16), 256))
	}
	if s.numbers == nil {
		s.numbers = map[string]int{}
	}
	key := s.room[:copy(s.room, s.now.key):size]
	s.room, s.states = s.room[size:], append(s.states, saved{key, s.now.work})
	s.numbers[unsafe.String(unsafe.SliceData(key), size)] = len(s.states) - 1
	return len(s.states) - 1
}

// empty forgets every state, but keeps the memory of a small store.
func (s *store) empty() {
	if len(s.states) > 1000 {
		*s = store{}
	}
	clear(s.numbers)
	s.states, s.room, s.bytes = s.states[:0], nil, 0
}
