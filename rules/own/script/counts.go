package script

import (
	"cmp"
	"encoding/binary"
	"slices"

	"go.starlark.net/starlark"

	"portent/rules/core/limits"
	"portent/rules/own/notation"
	"portent/rules/own/script/interp"
)

// counted are the pools of one call of counts.
type counted struct {
	texts []string
	pools []*notation.Counts
	faces []int // that any of them can show, falling
}

// countedOf reads the arguments of counts.
func (p *worker) countedOf(t *interp.Thread, args interp.Args) *counted {
	if args.Names != nil || len(args.Values) == 0 {
		t.Failf(`counts takes one or more pools of dice, as in counts("5d6", "4d6")`)
	}
	p.key = p.key[:0]
	for i := range args.Values {
		text := diceText(t, "counts", interp.Args{Values: args.Values[i : i+1]})
		p.beginDice(t, text)
		p.key = append(binary.AppendUvarint(p.key, uint64(len(text))), text...)
	}
	return p.ownCounted.fetch(p.key, func() (*counted, int) {
		c := &counted{}
		for _, v := range args.Values {
			text := string(v.Starlark().(starlark.String))
			pool := countsKind.prepare(p, p.dice.counts, &p.shared.counts, text)
			if len(c.faces)+len(pool.Faces) > limits.StepOperations {
				t.Charge(limits.StepOperations)
			}
			c.texts, c.pools, c.faces = append(c.texts, text), append(c.pools, pool), append(c.faces, pool.Faces...)
		}
		slices.Sort(c.faces)
		c.faces = slices.Compact(c.faces)
		slices.Reverse(c.faces)
		return c, 100*len(c.pools) + 8*cap(c.faces)
	})
}

// counts rolls whole pools. A for over it comes here only if it is not solved face by face.
func (p *worker) counts(t *interp.Thread, args interp.Args) interp.Value {
	c := p.countedOf(t, args)
	width := 1 + len(c.pools)
	t.Charge(width * len(c.faces))
	p.cells = append(p.cells[:0], make([]int, width*len(c.faces))...)
	for i, pool := range c.pools {
		if p.isSeen() || pool.Counted == nil {
			p.thrown = p.pool(c.texts[i]).AppendFaces(p.thrown[:0], &p.counted)
		} else {
			p.thrown = pool.Counted.AppendFaces(p.thrown[:0], &p.counted)
		}
		row := 0
		for _, face := range p.thrown {
			if c.faces[row] != face {
				row = c.row(face)
			}
			p.cells[row*width+1+i]++
		}
	}
	list, rows := t.NewList(len(c.faces))
	for row, face := range c.faces {
		p.cells[row*width] = face
		rows[row] = t.TupleOf(p.cells[row*width:][:width])
	}
	return list
}

// row finds a face. Most dice have no gaps between theirs.
func (c *counted) row(face int) int {
	if row := c.faces[0] - face; row < len(c.faces) && c.faces[row] == face {
		return row
	}
	row, _ := slices.BinarySearchFunc(c.faces, face, func(a, b int) int { return cmp.Compare(b, a) })
	return row
}
