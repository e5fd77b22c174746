package web

import (
	"errors"
	"slices"
	"strconv"

	"portent/rules"
	"portent/rules/core/limits"
)

// keyPinned has a version of the user's files for each variant, from the plain one on, that was pinned. The last
// variant, and any that has its own mechanic, play the files as they are now.
const keyPinned = "pinned"

// version names the files of the scenario that was opened, as they are now. It is "" unless the user can edit them.
func (r *request) version() string {
	if b := r.library.stored(r.Get(keyScenario)); b != nil {
		return b.version
	}
	return ""
}

// pins lists the versions that are in force.
func (r *request) pins() []string {
	pins := r.Values[keyPinned]
	return pins[:min(len(pins), len(r.Values[keyVariant]))]
}

// versionOf gives the version of the files that a variant plays.
func (r *request) versionOf(variant int) string {
	if pins := r.pins(); variant < len(pins) {
		return pins[variant]
	}
	return r.version()
}

// libraryOf gives the mechanics of a variant's version of the files.
func (r *request) libraryOf(variant int) (*library, error) {
	switch version := r.versionOf(variant); {
	case version == r.version():
		return r.library, nil
	case r.library.earlier != nil:
		lib, err := r.library.earlier(r.ctx, version)
		if err != nil {
			return nil, unpin("The pinned files cannot be read.")
		}
		return lib, nil
	}
	return nil, unpin("Your files have changed since they were pinned, and the server has only the new ones. " +
		"To compare two versions, open the files under “Your own rules” and pin them there.")
}

func unpin(message string) error {
	return faults{{Message: message, Fixes: []action{{Text: "Play the new files in every variant", Edit: edit{keyPinned: nil}}}}}
}

// pinnedMechanic gives the mechanic that a variant has under a name, in its version of the files.
func (r *request) pinnedMechanic(variant int, name string) (*rules.Mechanic, error) {
	lib, err := r.libraryOf(variant)
	if err != nil {
		return nil, err
	}
	if _, known := lib.scripts[name]; !known && lib != r.library && name == r.library.all[0].state.Get(keyMechanic) {
		name = lib.all[0].state.Get(keyMechanic) // its file has been renamed
	}
	return lib.mechanic(name)
}

// pin gives the button that keeps the settings and files as they are, and adds a variant to change them in.
func (r *request) pin() []action {
	names := append(slices.Clip(r.Values[keyVariant]), "")
	pin := action{Text: "Compare another variant", Edit: edit{keyVariant: names, keyEdit: {strconv.Itoa(len(names))}}}
	for variant := range names {
		if r.version() != "" {
			pin.Edit[keyPinned] = append(pin.Edit[keyPinned], r.versionOf(variant))
		}
	}
	switch {
	case len(names) > limits.PageVariants:
		return nil
	case len(names) == 1:
		pin.Text = "Pin these, and compare a change"
	}
	return []action{pin}
}

// pinsWithout gives the pins that are left when a variant is removed.
func (r *request) pinsWithout(variant int) []string {
	pins := slices.Clone(r.pins())
	if variant < len(pins) {
		pins = slices.Delete(pins, variant, variant+1)
	}
	return pins[:min(len(pins), len(r.Values[keyVariant])-1)]
}

// checkOneVersion refuses to write as a scenario what plays files that have since been edited.
func (r *request) checkOneVersion() error {
	if slices.ContainsFunc(r.pins(), func(version string) bool { return version != r.version() }) {
		return errors.New("a scenario file cannot hold both the pinned files and the edited ones; remove the variants first")
	}
	return nil
}
