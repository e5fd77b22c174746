package scenarios

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"portent/rules"
	"portent/rules/catalog"
	"portent/rules/core/ask"
	"portent/rules/core/english"
	"portent/rules/core/limits"
	"portent/rules/core/spelling"
	"portent/rules/own/anydice"
	"portent/rules/own/randomtable"
	"portent/rules/own/script"
	"portent/rules/own/sequence"
)

// Resolve checks a draft. Its error joins an *Error for each fault found.
func (d *Draft) Resolve(ctx context.Context) (*Scenario, error) {
	s := &Scenario{Name: d.Name, Title: d.Title, About: d.About, Place: d.Place, Asks: d.Asks, AskTitles: d.AskTitles, Files: slices.Clone(d.files)}
	s.Note, s.NoNote = d.Note, d.NoNote
	var faults problems
	if listed := max(len(d.Asks), len(d.Expect), len(d.Charts), len(d.Tables)); listed > limits.Listed {
		return nil, d.Place.Errorf("there are %d asks, expect lines, charts or tables, but the limit is %d of each; split the scenario", listed, limits.Listed)
	}
	d.resolveRun(s, &faults)
	mechanic, err := d.findMechanic(ctx, s)
	if faults.add(err) {
		return nil, faults.err()
	}
	s.Title = cmp.Or(s.Title, mechanic.Title, mechanic.Name)
	s.Name = cmp.Or(s.Name, mechanic.Name)

	if faults.add(s.resolveVariants(ctx, d, mechanic)) {
		return nil, faults.err()
	}
	if s.tryPoints(ctx, d.MayRefuse, &faults) {
		s.resolveExpectations(d.Expect, &faults)
		s.overridden, s.NoCharts = d.overridden(ctx, s), d.NoCharts
		s.resolveCharts(d.Charts, &faults)
		if !d.asksAnew() { // the file's tables might not show the answers
			s.NoTables = d.NoTables
			s.resolveTables(d.Tables, &faults)
		}
		if !s.overridden {
			s.Text = d.Text
			s.resolveProse(&faults)
		}
	}
	if len(faults) > 0 {
		return nil, faults.err()
	}
	if s.overridden {
		s.dropProse()
	}
	return s, nil
}

// ResolveAll checks drafts, and reports the faults of them all. Among several, each fault names the file that it is of.
func ResolveAll(ctx context.Context, drafts []*Draft) ([]*Scenario, error) {
	var all []*Scenario
	var faults []error
	for _, d := range drafts {
		s, err := d.Resolve(ctx)
		if err == nil {
			all = append(all, s)
		}
		for _, fault := range rules.Errors(err) {
			if len(drafts) > 1 && fault.Place.File == "" {
				faults = append(faults, Place{File: d.Place.File}.Wrap(fault))
			} else {
				faults = append(faults, fault)
			}
		}
	}
	return all, errors.Join(faults...)
}

// FindMechanic gives the mechanic of the plain parameters, reading it if it is a script.
func (d *Draft) FindMechanic(ctx context.Context) (*rules.Mechanic, error) {
	return d.findMechanic(ctx, new(Scenario))
}

// findMechanic notes in s the files that it reads, and the steps of a sequence.
func (d *Draft) findMechanic(ctx context.Context, s *Scenario) (_ *rules.Mechanic, err error) {
	cells := d.cellNames()
	switch {
	case d.Loaded != nil:
		return d.Loaded.WithCells(cells), nil
	case d.Steps == nil:
		m, err := findMechanic(ctx, d.Mechanic, d.Folder, &s.Files)
		if err != nil {
			return nil, err
		}
		return m.WithCells(cells), nil
	}
	if s.Steps, err = d.readSteps(ctx, cells, &s.Files); err != nil {
		return nil, err
	}
	s.Works = d.Works.Text
	return sequence.New(s.Steps, sequence.Condition(d.Works))
}

func findMechanic(ctx context.Context, name Text, folder *Folder, files *Files) (*rules.Mechanic, error) {
	if m := catalog.Find(name.Text); m != nil {
		return m, nil
	}
	if namesTable(name) {
		return randomtable.Mechanic, nil
	}
	written := name.Text
	name.Text, _ = script.SplitName(written)
	if IsProgram(name.Text) {
		file, err := files.read(folder, name)
		if err != nil {
			return nil, err
		}
		if hasEnding(name.Text, ".anydice") {
			return anydice.Load(file.Path, file.Text)
		}
		beside := func(path string) (string, string, error) {
			played, err := files.readWithin(folder.folderOf(name.Text), path)
			return played.Path, played.Text, err
		}
		return script.Load(ctx, beside, file.Path+strings.TrimPrefix(written, name.Text), []byte(file.Text))
	}
	return nil, name.Place.Errorf("there is no mechanic %s%s", english.Quote(name.Text), spelling.Suggest(catalog.Names(), name.Text))
}

// tryPoints builds each variant's first point, and binds the asks to it, so that most faults show before any long
// work. It gives each variant its measures, and reports whether they all have them.
func (s *Scenario) tryPoints(ctx context.Context, mayRefuse bool, faults *problems) bool {
	for v, variant := range s.Variants {
		process, err := s.Point(v * s.Grid()).Process(ctx)
		variant.first = process
		for i := 1; mayRefuse && process == nil && i < s.Grid() && ctx.Err() == nil; i++ {
			if other, refusal := s.Point(v*s.Grid() + i).Process(ctx); refusal == nil {
				process, err = other, nil
			}
		}
		if faults.add(err) {
			return false
		}
		variant.measures = process.Measures
		for _, text := range s.Asks {
			_, err := s.bind(text, v)
			faults.add(err)
		}
	}
	return true
}

func (s *Scenario) bind(text Text, variant int) (*ask.Ask, error) {
	v := s.Variants[variant]
	switch a, err := s.Point(variant*s.Grid()).Ask(text.Text, v.measures); {
	case err == nil:
		return a, nil
	case v.Mechanic != s.Mechanic():
		return nil, text.Place.Errorf("for the variant %s (%s), %w", english.Quote(v.Name), v.Mechanic.Name, err)
	default:
		return nil, text.Place.Wrap(err)
	}
}
