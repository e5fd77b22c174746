package script

import (
	"slices"

	"go.starlark.net/starlark"

	"portent/rules"
	"portent/rules/core/english"
	"portent/rules/core/explore"
	"portent/rules/core/limits"
	"portent/rules/own/script/interp"
)

// A played mechanic has its settings fixed. It is safe for concurrent use.
type played struct {
	key     []byte // its name and settings
	process *rules.Process
	fields  *interp.Names // its measures, and then success if it has that
	outcome int           // the measure that tells success, or -1
}

// playing is a played mechanic on one goroutine.
type playing struct {
	*played
	machine rules.Machine
	table   *rules.Table
	values  []interp.Value
	faulty  bool // it cannot be solved
}

// addPlay notes a mechanic's name and settings, and gives the number of different ones.
func (d *pointDice) addPlay(key []byte) (count int) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if len(d.plays) <= limits.PlaySettings {
		d.plays[string(key)] = true
	}
	return len(d.plays)
}

func (p *worker) play(t *interp.Thread, args interp.Args) interp.Value {
	p.needTable(t)
	t.Weigh(args.Values...)
	var name string
	if len(args.Positional()) == 1 {
		name, _ = starlark.AsString(args.Values[0].Starlark())
	}
	if name == "" {
		t.Failf(`play takes a mechanic's name and then named settings, as in play("mage.cast", arete = 4)`)
	}
	p.key = append(p.key[:0], name...)
	for setting, v := range args.Named {
		var ok bool
		if p.key, ok = t.AppendValue(append(append(append(p.key, 0), setting...), 0), v); !ok {
			t.Failf("%s is %s, which no parameter takes", setting, shown(v.Starlark()))
		}
	}
	game := p.ownPlays.fetch(p.key, func() (*playing, int) {
		if p.dice.addPlay(p.key) > limits.PlaySettings {
			t.Failf("play is given more than %d different settings, which is the limit", limits.PlaySettings)
		}
		game, found := p.shared.plays.Find(p.key)
		if !found {
			game = p.prepareToPlay(name, args)
			p.shared.plays.Keep(p.key, game, 50_000)
		}
		own := &playing{played: game, machine: game.process.New(), table: game.process.InnerTable()}
		own.table.Roller = p
		return own, 20_000
	})
	return game.result(t, p.resolve(game))
}

func (p *worker) prepareToPlay(name string, args interp.Args) *played {
	t := p.thread
	m, err := p.playable(name)
	t.Check(err)
	values := rules.Values{}
	for _, params := range []func() []rules.Param{func() []rules.Param { return m.Params }, func() []rules.Param { return m.ParamsFor(m.Complete(values)) }} {
		for setting, v := range args.Named { // some parameters are brought about by others
			if param, err := rules.FindParam(m.Name, params(), setting); err == nil {
				values[param.Name] = p.setting(param, v.Starlark())
			}
		}
	}
	for setting := range args.Named {
		_, err := rules.FindParam(m.Name, m.ParamsFor(m.Complete(values)), setting)
		t.Check(err)
	}
	game := &played{key: slices.Clone(p.key), outcome: -1}
	game.process, err = m.Process(p.table.Context, values)
	t.Check(err)
	fields := measureNames(game.process.Measures)
	if rules.CanSucceed(game.process.Measures) && !slices.Contains(fields, "success") {
		game.outcome, fields = slices.Index(fields, rules.Outcome), append(fields, "success")
	}
	game.fields = interp.NewNames(fields)
	return game
}

// setting reads a script's value for a parameter. A table is a list of dicts.
func (p *worker) setting(param rules.Param, v starlark.Value) rules.Value {
	if param.Kind == rules.Rows && param.Columns == nil {
		p.thread.Failf(`play cannot read a file; write MISHAPS = table("mishaps.md") at the top, and MISHAPS.roll() here`)
	}
	list, isList := v.(*starlark.List)
	if param.Kind != rules.Rows {
		text, ok := starlark.AsString(v)
		if !ok {
			text = v.String()
		}
		value, err := param.Parse(text)
		p.thread.Check(err)
		return value
	}
	var rows []rules.Values
	for i := 0; isList && i < list.Len(); i++ {
		if row, ok := list.Index(i).(*starlark.Dict); ok {
			rows = append(rows, p.row(param, row))
		}
	}
	if len(rows) == 0 || len(rows) != list.Len() || len(rows) > param.Max {
		p.thread.Failf("%s must be a list of 1 to %d dicts, with the keys %s", param.Name, param.Max, english.Join(rules.ParamNames(param.Columns), "and"))
	}
	return rules.RowsValue(rows)
}

func (p *worker) row(table rules.Param, row *starlark.Dict) rules.Values {
	values := rules.Values{}
	for name, v := range row.Entries() {
		column, err := rules.FindParam(table.Name, table.Columns, typed(name))
		p.thread.Check(err)
		values[column.Name] = p.setting(column, v)
	}
	for _, column := range table.Columns {
		if column.Required && !values.Has(column.Name) {
			p.thread.Failf("each row of %s needs %s", table.Name, column.Name)
		}
	}
	return rules.WithDefaults(table.Columns, values)
}

// playWork is what each step of a played mechanic costs besides its own.
const playWork = 2

// resolve plays a mechanic by its habits, and gives its measures: as one roll while an engine lists the step, and else
// with its own dice.
func (p *worker) resolve(game *playing) []int {
	if call := p.solvePlayed(game); call != nil {
		p.rolls, p.rolledLast = p.rolls+1, true
		return call.Throw(p.table)
	}
	if game.table.Context, game.table.Chooser = p.table.Context, nil; p.isSeen() {
		game.table.Chooser = byHabit{}
	}
	game.table.Clear()
	game.machine.Load(0)
	for status := rules.Next; status == rules.Next; game.table.Overrun = 0 {
		status = game.machine.Step(game.table)
		p.thread.Charge(operationsPerWork * int(playWork+game.process.RollWork()+game.table.Overrun))
	}
	if err := game.table.Err; err != nil {
		game.table.Err = nil
		p.thread.Check(err)
	}
	return game.table.Result
}

// solvePlayed gives nil unless the step is being listed and its dice are not told, or if the mechanic has a fault: its own dice will come to that.
func (p *worker) solvePlayed(game *playing) *explore.Call[[]int] {
	if p.lister() == nil || p.tellsDice() || game.faulty {
		return nil
	}
	call := p.shared.played.Find(game.key)
	if call != nil {
		return call
	}
	call, err := explore.Solve(p.table.Context, p.lister(), game.process, func(measures []int) []int { return measures })
	if game.faulty = err != nil; game.faulty {
		return nil
	}
	p.shared.played.Keep(game.key, call, 0)
	return call
}

// byHabit chooses as no chooser does, but lets a played script know that its rolls are seen.
type byHabit struct{}

func (byHabit) Choose(_ *rules.Choice, habit int) int { return habit }

func (game *playing) result(t *interp.Thread, measures []int) interp.Value {
	game.values = game.values[:0]
	for i, m := range game.process.Measures {
		if m.Labels == nil {
			game.values = append(game.values, interp.Int(measures[i]))
		} else {
			game.values = append(game.values, t.Text(m.Labels[measures[i]].Name))
		}
	}
	if i := game.outcome; i >= 0 {
		game.values = append(game.values, interp.Bool(game.process.Measures[i].Labels[measures[i]].Success))
	}
	t.Charge(2 * len(game.values))
	return interp.ValueOf(t.NewStruct(game.fields, game.values))
}
