package explore

import (
	"cmp"
	"sync"
)

// cacheBytes is the most that a cache holds, unless it says otherwise.
const cacheBytes = 24 << 20

// A Cache keeps things that can be made again, and forgets them all when it is full. It is safe for concurrent use, and
// the zero Cache is empty.
type Cache[V any] struct {
	Limit int // in bytes; optional

	mu    sync.Mutex
	items map[string]V
	bytes int
}

// Find gives what is kept under a key.
func (c *Cache[V]) Find(key []byte) (V, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	item, found := c.items[string(key)]
	return item, found
}

// Keep keeps something that takes about so many bytes.
func (c *Cache[V]) Keep(key []byte, item V, bytes int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	size := 64 + len(key) + bytes
	if c.bytes += size; c.items == nil || c.bytes > cmp.Or(c.Limit, cacheBytes) {
		c.items, c.bytes = map[string]V{}, size
	}
	c.items[string(key)] = item
}
