//go:build js && wasm

// Engine is Portent as WebAssembly. It gives the page's worker.js one function, answer(task, progress).
package main

import (
	"context"
	"encoding/json"
	"runtime/debug"
	"syscall/js"

	"portent/cmd/internal/web"
	"portent/rules/core/budget"
)

func main() {
	// The collector has no core of its own here, so it runs seldom until memory is short.
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(250 << 20)
	var worker web.Worker
	ctx := budget.On(context.Background(), budget.NewMachine())
	js.Global().Set("answer", js.FuncOf(func(_ js.Value, args []js.Value) any {
		var task web.Task
		if err := json.Unmarshal([]byte(args[0].String()), &task); err != nil {
			return string(web.Reply(nil, err))
		}
		return string(worker.Do(ctx, task, func(p web.Progress) { args[1].Invoke(string(p.JSON())) }))
	}))
	select {}
}
