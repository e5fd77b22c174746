package interp

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"strings"
	"testing"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"
	"pgregory.net/rapid"

	"portent/rules"
	_ "portent/sim/simtest/seeded"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.checks", "3000"); err != nil {
		panic(err)
	}
	m.Run()
}

// grammar writes programs. Each <kind> in a rule is one of that kind's rules; the first has none that nests. Most
// programs are well typed, so that they run for a while, and <any> makes the faults.
var grammar = map[string][]string{
	"n": {
		"<int>", "<int>", "<int>", "<literal>", "(<n> <op> <n>)", "(<n> + <n>)", "-<n>", "~<n>", "len(<seq>)", "int(<test>)", "abs(<n>)",
		"max(<n>, <n>)", "min(<seq>)", "max(<seq>, key = lambda x: <n>)", "<seq>[<small>]", "s.<field>", "<dict>.get(<n>, <n>)",
		"(<n> if <test> else <n>)", "(<n> or <n>)", "(<n> and <n>)", "g(<args>)", "(lambda x, y = <n>: <n>)(<n>)", "pause(<n>)", "pause(<n>)", "<odd>",
		"len([x for x in <seq> if x <order> <int>])", "<fold>([pause(<n>) for x in <seq> if <test>])", "sorted([pause(<n>) for x in <seq> for b in <seq>])[<small>]",
	},
	"odd":     {"<int>", "<any>", "<list>.pop()", "<dict>[<n>]", "<any>.<field>", "<any>[<any>]", "<builtin>(<any>)", "(<any> <op> <any>)", "<any>(<args>)", "z"},
	"int":     {"a", "b", "x", "<small>", "K"},
	"small":   {"0", "1", "2", "3", "-1", "-2"},
	"literal": {"7", "2147483647", "-2147483648", "46341", "4294967296", "9223372036854775807", "0x10000000000000000", "2.5", "1.0"},
	"op":      {"+", "-", "*", "//", "%", "/", "&", "|", "^", ">>"},
	"order":   {"==", "!=", "<", "<=", ">", ">="},
	"fold":    {"len", "min", "max"},
	"field":   {"u", "v", "u", "v", "w"},
	"builtin": {"len", "int", "abs", "sorted", "min", "max", "list", "tuple", "bool", "type", "reversed", "set", "dir", "any", "enumerate"},
	"args":    {"<int>", "<n>, <n>", "<n>, k = <n>", "y = <n>, x = <n>", "*<seq>", "<n>, **{'k': <n>, 'm': 1}", "<n>, x = 1", ""},
	"test":    {"a <order> b", "(<n> <order> <n>)", "(<n> in <seq>)", "(<n> not in <dict>)", "(not <any>)", "(<test> and <test>)", "(<test> or <n>)", "(<any> <order> <any>)", "(<any> in <any>)"},
	"list": {
		"l", "l", "m", "[<n>, <n>]", "[]", "(<list> + <list>)", "<list>[<bound>:<bound>]", "<list>[<bound>:<bound>:<small>]", "sorted(<seq>)", "list(<seq>)",
		"[<n> for x in <seq>]", "[<n> for x in <seq> if <test> for b in <seq>]", "[a for a, b in <dict>.items()]", "(<list> * <small>)", "L", "sorted(<seq>, key = g, reverse = True)",
	},
	"bound":  {"", "<small>", "<n>", "None", "9"},
	"tuple":  {"t", "(<n>, <n>)", "(<tuple> + <tuple>)", "tuple(<seq>)", "<tuple>[<bound>:<bound>]"},
	"seq":    {"l", "<list>", "<list>", "<tuple>", "range(<small>)", "range(<small>, 4)", "range(5, <small>, -2)", "range(70)[<small>:]"},
	"dict":   {"d", "d", "{<n>: <n>, <n>: 1}", "{x: <n> for x in <seq>}", "(<dict> | <dict>)"},
	"struct": {"s", "struct(v = <n>, u = <n>)", "(<struct> + struct(<field> = <n>))", "struct(**{'u': <any>, 'v': 0})"},
	"text":   {"'ab'", "('%dd%d' % <tuple>)", "('%dd6' % <n>)", "('%s%%' % <any>)", "(<text> + <text>)", "str(<any>)", "<text>[<bound>:<bound>]"},
	"any":    {"None", "<n>", "<test>", "<list>", "<tuple>", "<dict>", "<struct>", "<text>", "set(<seq>)", "g", "b'a'"},
	"line": {
		"a = <int>", "a = <n>", "a = twice(<n>, <list>)", "l[<small>] = twice(<n>, l)", "twice(<n>, <seq>)", "b <op>= <n>", "a += pause(<n>)", "x = pause(<n>)", "l = <list>", "m = l", "t = <tuple>", "s = <struct>", "d = <dict>", "z = <any>",
		"l += <seq>", "d |= <dict>", "<list>.append(<n>)", "<list>[<small>] = <n>", "l[<small>] <op>= <n>", "d[<n>] = <n>", "a, b = <tuple>",
		"(a, [b, l[0]]) = <n>, <seq>", "l.extend(<seq>)", "out.append(<any>)", "out.append(<any>)", "out.append(<n>)", "pass", "s.u += <n>",
		"if <test>: return <any>, out", "if <test>:{<block>}", "if <test>:{<block>}elif <n>:{<block>}else:{<block>}",
		"for x in <seq>:{<body>}", "for x in <seq>:{<body>}", "for a in <dict>:{<body>}", "for a, x in enumerate(<seq>):{<body>}",
		"while <test> and len(out) < 9:{out.append(a)\n<body>}", "def h(y = a):{return <n>}b = h()",
	},
	"block": {"<line>", "<line>\n<line>"},
	"body":  {"<block>", "<line>\nif <test>: break\n<line>", "if <test>: continue\n<block>"},
}

const program = `K, L = 5, [3, 1, 2]
def g(x, y = 2, *rest, k = 0, **named):{return x - y + len(rest) + k + len(named)}
def twice(x, l):{for y in l[:2]:{x += pause(1)}l.append(pause(x))
return pause(x)}
def f():{a, b, x, l, m, t, d, s, out = 1, 2, 3, [4, 1, 4], [2, 0], (5, 6), dict([(1, 2), (3, 4)]), struct(u = 1, v = 2), []
if K == 0: z = 0
<line>
<line>
<line>
<line>
return a, l, m, d, out}`

func expand(t *rapid.T, rule string, depth int) string {
	for kind, rules := range firstKind(rule) {
		before, after, _ := strings.Cut(rule, "<"+kind+">")
		if depth == 0 {
			rules = rules[:1]
		}
		// Scattering the draw undoes rapid's liking for the first few.
		chosen := rules[rapid.Uint32().Draw(t, kind)*2654435761>>8%uint32(len(rules))]
		return before + expand(t, chosen, max(0, depth-1)) + expand(t, after, depth)
	}
	return rule
}

// firstKind gives the rules of the first <kind> in a rule, if it has one.
func firstKind(rule string) map[string][]string {
	for _, part := range strings.Split(rule, "<")[1:] {
		if kind, _, closed := strings.Cut(part, ">"); closed && grammar[kind] != nil {
			return map[string][]string{kind: grammar[kind]}
		}
	}
	return nil
}

// indent turns :{ and its } into an indented block.
func indent(source string) string {
	var text strings.Builder
	var blocks []bool // for each open brace
	depth := 0
	for i, r := range source {
		switch r {
		case '{':
			if blocks = append(blocks, source[i-1] == ':'); source[i-1] == ':' {
				depth, r = depth+1, '\n'
			}
		case '}':
			if blocks[len(blocks)-1] {
				depth, r = depth-1, '\n'
			}
			blocks = blocks[:len(blocks)-1]
		}
		if text.WriteRune(r); r == '\n' {
			text.WriteString(strings.Repeat("  ", depth))
		}
	}
	return text.String()
}

// byLibrary gives what f returns, or its fault and line.
func byLibrary(source string) string {
	thread := &starlark.Thread{}
	thread.SetMaxExecutionSteps(20_000)
	globals, err := starlark.ExecFileOptions(Dialect, thread, "", source, starlark.StringDict{
		"struct": starlark.NewBuiltin("struct", starlarkstruct.Make),
		"pause": starlark.NewBuiltin("pause", func(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
			return args[0], nil
		}),
	})
	if err != nil {
		return "does not compile: " + err.Error()
	}
	result, err := starlark.Call(thread, globals["f"], nil, nil)
	if fault, ok := errors.AsType[*starlark.EvalError](err); ok {
		if strings.HasPrefix(fault.Msg, "function g ") || strings.HasPrefix(fault.Msg, "function lambda ") {
			fault.CallStack.Pop() // wrong arguments are the call's fault, though the library names a line of the function
		}
		for fault.CallStack.At(0).Pos.Line == 0 {
			fault.CallStack.Pop()
		}
		return fmt.Sprintf("line %d: %s", fault.CallStack.At(0).Pos.Line, fault.Msg)
	}
	return result.String()
}

// A pauser stops the outermost call at every other checkpoint, and keeps its key. Without a thread it never does.
type pauser struct {
	thread *Thread
	passed bool
	key    []byte
}

func (*pauser) Enter() (Value, bool) { return None, false }

func (*pauser) SolvesLoops() bool        { return false }
func (*pauser) Loop(Loop) ([]byte, bool) { return nil, false }

func (p *pauser) Checkpoint() bool {
	if p.thread == nil {
		return false
	}
	key, ok := p.thread.AppendPause(nil)
	if ok && p.passed {
		p.key = key
	}
	p.passed = true
	return p.key != nil
}

// byClosures is byLibrary for this package. If pauses is set, the call is stopped and taken up again wherever it can be.
func byClosures(source string, pauses bool) (string, error) {
	file, err := Parse("", source)
	if err != nil {
		return "", err
	}
	host := &pauser{}
	p, err := Run(context.Background(), file, []*Builtin{{Name: "pause", Rolls: true, Lists: true, Call: func(_ *Thread, args Args) Value { return args.Values[0] }}}, host)
	if err != nil {
		return "", err
	}
	t := p.NewThread(host)
	if pauses {
		host.thread = t
	}
	t.Begin(context.Background(), 0)
	result, err := t.Call(p.Globals()["f"].(*Function))
	for err == nil && host.key != nil {
		key := host.key
		host.key, host.passed = nil, false
		t.Begin(context.Background(), 0)
		result, err = t.Resume(key)
	}
	if fault, ok := errors.AsType[*Error](err); ok {
		for _, limit := range []error{errStepWork, errNesting, errHugeInt, errCalls} {
			if errors.Is(err, limit) {
				return "", err
			}
		}
		return fmt.Sprintf("line %d: %v", fault.At.Line, fault), nil
	}
	return result.Starlark().String(), nil
}

func TestAgainstTheLibrarysEvaluator(t *testing.T) {
	ran, failed := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		source := indent(expand(t, program, rapid.IntRange(2, 5).Draw(t, "depth")))
		got, limit := byClosures(source, false)
		if fault, ok := errors.AsType[*Error](limit); ok {
			t.Skip(fault)
		}
		want := byLibrary(source)
		if strings.Contains(want, "too many steps") || limit != nil && strings.HasPrefix(want, "does not compile") {
			t.Skip(want)
		}
		resumed, _ := byClosures(source, true) //nolint:errcheck // the text tells of a fault too
		if got != want || resumed != want {
			t.Fatalf("%s\nthe library gives %s\nclosures give     %s\nand with pauses   %s", source, want, got, resumed)
		}
		ran, failed = ran+1, failed+rules.Count(strings.HasPrefix(want, "line "))
	})
	if failed < ran/10 || failed > ran*8/10 {
		t.Errorf("%d of %d programs failed, so the grammar does not try both results and faults", failed, ran)
	}
}
