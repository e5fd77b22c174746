package script

import (
	"encoding/binary"
	"math"
	"slices"
	"sync"

	"portent/rules/core/explore"
	"portent/rules/own/script/interp"
)

// allParams is a set of the parameters, as interp.Thread.Reads is.
const allParams = math.MaxUint64

// A solution is a solved call of a function, and the parameters that it read. Points that agree on those share it.
type solution struct {
	*explore.Call[returned]
	reads uint64
}

// returned is one way that a call can end.
type returned struct {
	value   []byte        // as a key
	tallies []int         // what it adds to each
	cells   *interp.Cells // that the call read, in this way or another
}

// readSets are the sets of parameters that a script's solutions have read. They are safe for concurrent use.
type readSets struct {
	mu   sync.Mutex
	sets []uint64
}

func (r *readSets) all() []uint64 {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.sets
}

func (r *readSets) add(set uint64) {
	const most = 64 // to miss a solution only costs time
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.sets) < most && !slices.Contains(r.sets, set) {
		r.sets = append(r.sets, set)
	}
}

// withSettings adds some of the game's settings to a key.
func (g *game) withSettings(key []byte, reads uint64) []byte {
	key = binary.AppendUvarint(slices.Clip(key), reads)
	for i, setting := range g.settings {
		if reads>>(i%64)&1 == 1 {
			key = append(binary.AppendUvarint(key, uint64(len(setting))), setting...)
		}
	}
	return key
}

// solution finds the one with a key that holds at this point, or else keeps what solve gives.
func (g *game) solution(key []byte, solve func() (solution, error)) (solution, error) {
	for _, reads := range g.shared.readSets.all() {
		if call := g.shared.calls.Find(g.withSettings(key, reads)); call != nil {
			return solution{call, reads}, nil
		}
	}
	s, err := solve()
	if err != nil {
		return s, err
	}
	bytes := 0
	for _, result := range s.Results {
		bytes += len(result.value)
	}
	g.shared.readSets.add(s.reads)
	g.shared.calls.Keep(g.withSettings(key, s.reads), s.Call, bytes)
	return s, nil
}
