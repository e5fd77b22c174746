package interp

import (
	"fmt"

	"go.starlark.net/syntax"

	"portent/rules/core/limits"
)

// vet refuses what must not even be compiled. It comes first, since whatever else walks the tree recurses freely.
func vet(file *syntax.File) error {
	v := &vetter{}
	syntax.Walk(file, v.visit)
	return v.err
}

type vetter struct {
	depth int
	last  syntax.Position // of the latest operator
	err   error
}

func (v *vetter) visit(n syntax.Node) bool {
	switch n := n.(type) {
	case nil:
		v.depth--
		return true
	case *syntax.BinaryExpr:
		v.last = n.OpPos
	case *syntax.CallExpr:
		v.last = n.Lparen
	case *syntax.DotExpr:
		v.last = n.Dot
	case *syntax.IndexExpr:
		v.last = n.Lbrack
	case *syntax.IfStmt:
		v.last = n.If
	case *syntax.LoadStmt:
		v.fail(n.Load, "load is not available: a script is one file, and can read no other")
	case *syntax.Literal:
		if n.Token == syntax.INT && len(n.Raw) > limits.NumberBits/4 {
			v.fail(n.TokenPos, errHugeInt.Error())
		}
	}
	if v.depth >= limits.Nesting {
		v.fail(v.last, fmt.Sprintf("this is nested more than %d deep, which is the limit; break it into shorter lines", limits.Nesting))
	}
	if v.err == nil {
		v.depth++
	}
	return v.err == nil
}

func (v *vetter) fail(pos syntax.Position, message string) {
	if v.err == nil {
		v.err = syntax.Error{Pos: pos, Msg: message}
	}
}
