package interp

import (
	"fmt"

	"go.starlark.net/syntax"

	"portent/rules/core/limits"
)

// vet refuses what must not even be compiled. It comes first, since whatever else walks the tree recurses freely.
func vet(file *syntax.File) (err error) {
	fail := func(pos syntax.Position, message string) {
		if err == nil {
			err = syntax.Error{Pos: pos, Msg: message}
		}
	}
	var last syntax.Position // of the latest operator
	depth := 0
	syntax.Walk(file, func(n syntax.Node) bool {
		switch n := n.(type) {
		case nil:
			depth--
			return true
		case *syntax.BinaryExpr:
			last = n.OpPos
		case *syntax.CallExpr:
			last = n.Lparen
		case *syntax.DotExpr:
			last = n.Dot
		case *syntax.IndexExpr:
			last = n.Lbrack
		case *syntax.IfStmt:
			last = n.If
		case *syntax.LoadStmt:
			fail(n.Load, "load is not available: a script is one file, and can read no other")
		case *syntax.Literal:
			if n.Token == syntax.INT && len(n.Raw) > limits.NumberBits/4 {
				fail(n.TokenPos, errHugeInt.Error())
			}
		}
		if depth >= limits.Nesting {
			fail(last, fmt.Sprintf("this is nested more than %d deep, which is the limit; break it into shorter lines", limits.Nesting))
		}
		depth++
		return err == nil
	})
	return err
}
