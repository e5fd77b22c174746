package explore

import "errors"

// Compute is Solve for a call that its maker has a quicker way to work out than by replaying it. Compute is given paths of
// its own: it spends its work from those, and has them Pay for the calls that it uses. If it gives up, or fails with
// ErrTooLarge, so does the step that makes the call.
func Compute[T any](paths *Paths, compute func(own *Paths) (*Call[T], error)) (call *Call[T], err error) {
	work := paths.calls().limit
	own := &Paths{}
	finished := own.Each(work, func() bool {
		own.calls()
		call, err = compute(own)
		return true
	})
	spent := setupWork + work - own.left
	total := spent + own.calls().owed
	if !finished || errors.Is(err, ErrTooLarge) || err == nil && total > work {
		paths.calls().overdrawn.Store(true)
		paths.GiveUp()
	}
	if err != nil {
		return nil, err
	}
	call.cost = &cost{own: spent, total: total, uses: own.calls().made}
	call.Bytes = 300 + 8*len(call.cost.uses) + 80*len(call.Results)
	return call, nil
}

// Pay charges some paths, once, for a call that has been kept. If they cannot pay, they give up.
func (c *Call[T]) Pay(paths *Paths) {
	if !paths.calls().charge(c.cost) {
		paths.GiveUp()
	}
}
