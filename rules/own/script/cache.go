package script

import (
	"portent/rules/core/explore"
	"portent/rules/own/notation"
)

// shared is what all the points of a script have in common.
type shared struct {
	rolls    explore.Cache[*notation.Roll]
	pools    explore.Cache[*notation.Pool]
	counts   explore.Cache[*notation.Counts]
	hands    explore.Cache[*hands]
	plays    explore.Cache[*played]
	played   explore.Calls[[]int]
	calls    explore.Calls[returned]
	readSets readSets
}

// ownBytes is the most that one of a worker's own caches holds.
const ownBytes = 4 << 20

// An ownCache stands before a shared one, so that cores seldom meet. It forgets everything when it is full.
type ownCache[V any] struct {
	items map[string]V
	bytes int
}

// fetch finds what is under a key, or else has build make it and tell its size in bytes.
func (c *ownCache[V]) fetch(key []byte, build func() (V, int)) V {
	if item, found := c.items[string(key)]; found {
		return item
	}
	name := string(key) // build may write over key
	item, bytes := build()
	size := 64 + len(name) + bytes
	if c.bytes += size; c.items == nil || c.bytes > ownBytes {
		c.items, c.bytes = map[string]V{}, size
	}
	c.items[name] = item
	return item
}
