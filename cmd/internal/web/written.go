package web

import (
	"cmp"
	"context"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"portent/rules/core/generic"
)

// keyWritten has a digest of each setting's name and value, as the editor's files had them when the state last caught
// up. It tells which of a control and the text was edited later.
const keyWritten = "written"

const digestLength = 8

func digest(text string) string {
	return fmt.Sprintf("%0*x", digestLength, crc32.ChecksumIEEE([]byte(text)))
}

// A writtenSetting is a parameter as the editor's files give it.
type writtenSetting struct {
	name   string
	given  []string // by a scenario; nil if it has its default
	text   string
	digest string
}

// writtenSettings lists the settings of the scenario that a library has been made for.
func (p *program) writtenSettings(ctx context.Context) (all []writtenSetting, err error) {
	state := p.library.all[0].state
	opening, err := (&Page{library: p.library}).read(ctx, state.Encode())
	if err != nil {
		return nil, err
	}
	for _, param := range opening.params(0) {
		key := prefix(0) + param.Name
		text := cmp.Or(state.Get(key), typed(param, param.Default))
		all = append(all, writtenSetting{param.Name, state[key], text, digest(param.Name + "=" + text)})
	}
	return all, nil
}

func digests(all []writtenSetting) string {
	return strings.Join(generic.Map(all, func(s writtenSetting) string { return s.digest }), "")
}

// catchUp gives the edit by which settings that have been edited in the text replace what their controls held. While
// files are pinned, it changes the last variant alone.
func catchUp(r *request) edit {
	now := digests(r.library.written)
	if now == "" || now == r.Get(keyWritten) {
		return nil
	}
	e := edit{keyWritten: {now}}
	if !r.Has(keyWritten) {
		return e
	}
	variant := 0
	if len(r.pins) > 0 {
		variant = len(r.draft.Variants)
	}
	before := generic.Map(slices.Collect(slices.Chunk([]byte(r.Get(keyWritten)), digestLength)), func(b []byte) string { return string(b) })
	for _, s := range r.library.written {
		switch key := prefix(variant) + s.name; {
		case slices.Contains(before, s.digest):
		case variant > 0 && r.Has(prefix(0)+s.name): // or it would have the pinned value
			e[key] = []string{s.text}
		default:
			e[key] = s.given
		}
	}
	return e
}
