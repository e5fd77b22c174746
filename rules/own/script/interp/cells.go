package interp

// Cells is a set of the cells of a program's tables. Past a few hundred, some share a bit.
type Cells [8]uint64

func (c *Cells) place(cell int) (word *uint64, bit uint64) {
	return &c[cell/64%len(c)], 1 << (cell % 64)
}

func (c *Cells) add(cell int) {
	word, bit := c.place(cell)
	*word |= bit
}

// AddAll adds the cells of another set.
func (c *Cells) AddAll(other *Cells) {
	for i, word := range other {
		c[i] |= word
	}
}

// Has reports whether a field of a table's row may be in the set.
func (c *Cells) Has(row *Struct, field string) bool {
	i, found := row.index(field)
	word, bit := c.place(row.firstCell + i)
	return !found || *word&bit != 0
}
