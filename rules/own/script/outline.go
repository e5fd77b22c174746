package script

import (
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"portent/rules"
	"portent/rules/core/generic"
	"portent/rules/own/script/interp"
)

// An outline is what a script's text shows without being run, rare branches included.
type outline struct {
	summary string                     // its opening string or, without one, nothing
	defined map[string]interp.Position // its top-level names
	// arguments holds the names of those that each top-level function takes, but for any with a default.
	arguments map[string][]string
	dones     []doneCall // those whose measures are all written out
	// written holds, by measure, the labels that are written in a call of done; open tells that some are worked out.
	written map[string][]string
	open    map[string]bool
	opaque  bool     // done is passed about, or given **measures
	texts   []string // the strings in its functions that might be labels

	stateNames []string // what step calls the parts of its state, if it unpacks that; "" for one that it does not name

	tallies     []string // in the order written
	wholeCounts int32    // the line of a counts that no for goes through, or 0
	callsPlay   bool
	calls       []*syntax.CallExpr // all of them, in the order written
	scripts     []string           // the strings that name a script, if it calls play
	uses        map[string]int     // how often each name appears, unless it is a function's own
	fields      map[string]bool    // those that it reads of any struct
	anyField    bool               // it works out the name of a field to read
}

type doneCall struct {
	at       interp.Position
	measures []string
}

func outlineOf(file *syntax.File) outline {
	o := outline{defined: map[string]interp.Position{}, written: map[string][]string{}, open: map[string]bool{}, uses: map[string]int{}}
	o.arguments, o.fields = map[string][]string{}, map[string]bool{}
	for i, stmt := range file.Stmts {
		switch s := stmt.(type) {
		case *syntax.DefStmt:
			o.defined[s.Name.Name] = interp.PositionOf(s.Name.NamePos)
			for _, param := range s.Params {
				if name, ok := param.(*syntax.Ident); ok {
					o.arguments[s.Name.Name] = append(o.arguments[s.Name.Name], name.Name)
				}
			}
			if s.Name.Name == "step" && len(o.arguments["step"]) > 0 {
				o.stateNames = unpacked(s.Body, o.arguments["step"][0])
			}
		case *syntax.AssignStmt:
			if name, ok := s.LHS.(*syntax.Ident); ok {
				o.defined[name.Name] = interp.PositionOf(name.NamePos)
			}
		case *syntax.ExprStmt:
			if text, ok := stringIn(s.X); ok && i == 0 {
				o.summary = strings.Join(strings.Fields(text), " ")
			}
		}
		_, isAssignment := stmt.(*syntax.AssignStmt) // its strings are found in the value that it leaves
		o.walk(stmt, !isAssignment)
	}
	if !o.callsPlay {
		o.scripts = nil
	}
	return o
}

// unpacked gives the names that some statements first give to the parts of a variable.
func unpacked(body []syntax.Stmt, variable string) []string {
	for _, stmt := range body {
		assign, ok := stmt.(*syntax.AssignStmt)
		if !ok {
			continue
		}
		from, isName := assign.RHS.(*syntax.Ident)
		if parts, isTuple := interp.Unparen(assign.LHS).(*syntax.TupleExpr); isTuple && isName && from.Name == variable {
			return generic.Map(parts.List, func(part syntax.Expr) string {
				if name, ok := part.(*syntax.Ident); ok {
					return strings.Trim(name.Name, "_")
				}
				return ""
			})
		}
	}
	return nil
}

func stringIn(e syntax.Expr) (string, bool) {
	if literal, ok := e.(*syntax.Literal); ok && literal.Token == syntax.STRING {
		return literal.Value.(string), true
	}
	return "", false
}

// walk notes the calls of done under root and, if collect is set, the strings.
func (o *outline) walk(root syntax.Node, collect bool) {
	skipped := map[syntax.Node]bool{}
	var looped syntax.Expr // what the latest for goes through
	syntax.Walk(root, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.LambdaExpr:
			collect = true
		case *syntax.ExprStmt:
			skipped[n.X] = true
		case *syntax.ForStmt:
			looped = interp.Unparen(n.X)
		case *syntax.BinaryExpr:
			skipped[n.X] = n.Op == syntax.PERCENT || n.Op == syntax.EQ // a format, or an argument's name
		case *syntax.DotExpr:
			skipped[n.X], skipped[n.Name] = true, true
			o.fields[n.Name.Name] = true
		case *syntax.CallExpr:
			if o.call(n, skipped); interp.BuiltinName(n.Fn) == "counts" && n != looped {
				o.wholeCounts = n.Lparen.Line
			}
		case *syntax.Ident:
			o.opaque = o.opaque || interp.BuiltinName(n) == "done" && !skipped[n]
			o.callsPlay = o.callsPlay || interp.BuiltinName(n) == "play"
			o.anyField = o.anyField || interp.BuiltinName(n) == "getattr" && !skipped[n]
			o.uses[n.Name] += rules.Count(isShared(n))
		case *syntax.Literal:
			text, ok := stringIn(n)
			if ok && collect && !skipped[n] {
				o.texts = append(o.texts, text)
			}
			if isScript(text) && !slices.Contains(o.scripts, text) {
				o.scripts = append(o.scripts, text)
			}
		}
		return true
	})
}

// mayRead reports whether the script's code may read a field of that name.
func (o *outline) mayRead(field string) bool { return o.fields[field] || o.anyField }

// isShared reports whether a name is a top-level or a built-in one.
func isShared(name *syntax.Ident) bool {
	binding, ok := name.Binding.(*resolve.Binding)
	return ok && binding.Scope == resolve.Global || interp.BuiltinName(name) != ""
}

func (o *outline) call(c *syntax.CallExpr, skipped map[syntax.Node]bool) {
	o.calls = append(o.calls, c)
	name := interp.BuiltinName(c.Fn)
	if name == "done" {
		skipped[c.Fn] = true
		o.done(c)
	}
	if name == "getattr" && len(c.Args) > 1 {
		if field, ok := stringIn(c.Args[1]); ok {
			o.fields[field], skipped[c.Fn] = true, true
		}
	}
	for i, arg := range c.Args {
		if name == "counts" || i == 0 && slices.Contains([]string{"roll", "faces", "choose", "play", "fail", "print"}, name) {
			skipped[arg] = true
		}
		if op, tally, _ := interp.Argument(arg); op == syntax.EQ && name == "tally" && !slices.Contains(o.tallies, tally) {
			o.tallies = append(o.tallies, tally)
		}
	}
}

func (o *outline) done(c *syntax.CallExpr) {
	found := doneCall{at: interp.PositionOf(c.Lparen)}
	for _, arg := range c.Args {
		op, measure, value := interp.Argument(arg)
		if op != syntax.EQ {
			o.opaque = true
			return
		}
		found.measures = append(found.measures, measure)
		o.value(measure, value)
	}
	o.dones = append(o.dones, found)
}

func (o *outline) value(measure string, e syntax.Expr) {
	if text, ok := stringIn(interp.Unparen(e)); ok {
		o.written[measure] = append(o.written[measure], text)
	} else if either, ok := interp.Unparen(e).(*syntax.CondExpr); ok {
		o.value(measure, either.True)
		o.value(measure, either.False)
	} else {
		o.open[measure] = true
	}
}
