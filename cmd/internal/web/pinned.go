package web

import (
	"slices"
	"strconv"

	"portent/rules"
	"portent/rules/core/limits"
)

// keyPinned has a version of the user's files for each variant, from the plain one on, that was pinned. The last
// variant, and any that has its own mechanic, play the files as they are now.
const keyPinned = "pinned"

// versionOf gives the version of the files that a variant plays.
func (s setup) versionOf(variant int) string {
	if variant < len(s.pins) {
		return s.pins[variant]
	}
	return s.version
}

// libraryOf gives the mechanics of a variant's version of the files.
func libraryOf(r *request, variant int) (*library, error) {
	switch version := r.versionOf(variant); {
	case version == r.version:
		return r.library, nil
	case r.library.earlier != nil:
		lib, err := r.library.earlier(r.ctx, version)
		if err != nil {
			return nil, unpin("The earlier files cannot be read.")
		}
		return lib, nil
	}
	return nil, unpin("Your files have changed since you began comparing, and the server has only the new ones. " +
		"To compare two versions, open the files under “Your own rules” and press “Compare a change” there.")
}

func unpin(message string) error {
	return faults{{Message: message, Fixes: []action{{Text: "Play the new files in every change", Edit: edit{keyPinned: nil}}}}}
}

// pinnedMechanic gives the mechanic that a variant has under a name, in its version of the files.
func pinnedMechanic(r *request, variant int, name string) (*rules.Mechanic, error) {
	lib, err := libraryOf(r, variant)
	if err != nil {
		return nil, err
	}
	if _, known := lib.scripts[name]; !known && lib != r.library && name == r.library.all[0].state.Get(keyMechanic) {
		name = lib.all[0].state.Get(keyMechanic) // its file has been renamed
	}
	return lib.mechanic(name)
}

// pinButton gives the button that keeps the settings and files as they are, and adds a variant to change them in.
func pinButton(s setup) []action {
	names := append(writtenNames(s.draft), "")
	pin := action{Text: "Compare another change", Edit: edit{keyVariant: names, keyEdit: {strconv.Itoa(len(names))}}}
	for variant := range names {
		if s.version != "" {
			pin.Edit[keyPinned] = append(pin.Edit[keyPinned], s.versionOf(variant))
		}
	}
	switch {
	case len(names) > limits.PageVariants:
		return nil
	case len(names) == 1:
		pin.Text = "Compare a change"
	}
	return []action{pin}
}

// pinsWithout gives the pins that are left when a variant is removed.
func pinsWithout(s setup, variant int) []string {
	pins := slices.Clone(s.pins)
	if variant < len(pins) {
		pins = slices.Delete(pins, variant, variant+1)
	}
	return pins[:min(len(pins), len(s.draft.Variants)-1)]
}
