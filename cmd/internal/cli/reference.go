package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"portent/reports/manual"
	"portent/reports/table"
	"portent/rules"
	"portent/rules/catalog"
	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/spelling"
	"portent/rules/own/script"
	"portent/scenarios"
)

func (a *app) listCommand() *cobra.Command {
	var flag scenarios.Text
	var full bool
	cmd := &cobra.Command{
		Use:               "list [MECHANIC | GAME]",
		Short:             "List mechanics and shipped scenarios, or describe one mechanic or game",
		Example:           "  portent list\n  portent list mage.ritual\n  portent list scion --format markdown",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			format, err := parseFormat(flag)
			if format == formatJSON {
				return errors.New(`list has no JSON; "portent schema" gives every mechanic's parameters as JSON`)
			}
			page := manual.NewPage(format)
			if len(args) == 0 {
				page.Overview()
			} else if err == nil {
				err = describe(cmd.Context(), page, args[0], format == table.Text && !full)
			}
			if err != nil {
				return err
			}
			if err = page.Write(a.stdout); len(args) == 0 && format == table.Text {
				fmt.Fprint(a.stdout, afterList)
			}
			return err
		},
	}
	addText(cmd, &flag, "format", "the `FORMAT` of the output, such as markdown (default text)")
	cmd.Flags().BoolVar(&full, "full", false, "in text, describe every setting, measure and rule of a mechanic")
	return cmd
}

const afterList = `
"portent list NAME" describes a mechanic or a game, and "portent run NAME" plays a mechanic or a scenario.
`

// describe adds a game, or the mechanic of any other target.
func describe(ctx context.Context, page *manual.Page, name string, short bool) error {
	if i := spelling.Find(generic.Map(catalog.Games, func(g *rules.Game) string { return g.Name }), name); i >= 0 {
		page.Game(ctx, catalog.Games[i])
		return nil
	}
	drafts, err := here.Find(name)
	if err != nil {
		return err
	}
	seen := map[string]bool{}
	for _, d := range drafts {
		m, err := d.FindMechanic(ctx)
		if whole, ok := errors.AsType[*script.GameRule](err); ok && d.Mechanic.Text == name {
			page.GameRule(whole)
			continue
		}
		if err != nil {
			return err
		}
		if !seen[m.Name] && short {
			page.Glance(ctx, m, voice)
		} else if !seen[m.Name] {
			page.Mechanic(ctx, m)
		}
		seen[m.Name] = true
	}
	return nil
}

func (a *app) schemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "schema",
		Short:   "Print the JSON Schema of scenario files, for an editor",
		Example: "  portent schema > portent.schema.json",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			text, err := scenarios.Schema()
			if err == nil {
				_, err = fmt.Fprintf(a.stdout, "%s\n", text)
			}
			return err
		},
	}
}

func (a *app) newCommand() *cobra.Command {
	var houseRule bool
	cmd := &cobra.Command{
		Use:   "new MECHANIC [FILE] [name=value...]",
		Short: "Write a commented scenario or house rule to start from",
		Long: "Write a commented scenario to start from. FILE is the mechanic's name with .yaml unless given; - prints it instead.\n" +
			"With --house-rule it writes a .star script with each part of the mechanic, or of a whole game, as the book has it. It overwrites nothing.",
		Example:           "  portent new mage.ritual\n  portent new mage.ritual my-ritual.yaml casting=vulgar arete=2..6\n  portent new scion.roll -\n  portent new mage.cast --house-rule\n  portent new divineblood --house-rule",
		ValidArgsFunction: completeArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			targets, settings := split(args)
			if len(targets) == 0 || len(targets) > 2 {
				return errors.New(`name one mechanic or script, and perhaps a file to write; "portent list" shows the mechanics`)
			}
			file := ""
			if len(targets) == 2 {
				file = targets[1]
			}
			if houseRule {
				return a.writeHouseRule(targets[0], file, settings)
			}
			return a.writeTemplate(cmd.Context(), targets[0], file, settings)
		},
	}
	cmd.Flags().BoolVar(&houseRule, "house-rule", false, "write a script that replaces the mechanic's rolls and tables")
	return cmd
}

func (a *app) writeHouseRule(mechanic, file string, settings []string) error {
	extends, mechanics, err := script.Extendable(mechanic)
	switch {
	case err != nil:
		return err
	case len(settings) > 0:
		return fmt.Errorf("a house rule holds no settings; give %s when you run it", english.Quote(settings[0]))
	}
	if file = cmp.Or(file, strings.ReplaceAll(extends, ".", "-")); file != "-" && filepath.Ext(file) == "" {
		file += ".star"
	}
	if file != "-" && !strings.EqualFold(filepath.Ext(file), ".star") {
		return fmt.Errorf("a house rule is a script, so its file must end in .star, but is %s", english.Quote(file))
	}
	return a.writeNew(file, script.HouseRuleFor(extends, mechanics))
}

func (a *app) writeTemplate(ctx context.Context, mechanic, file string, settings []string) error {
	scriptFile, _ := script.SplitName(mechanic)
	isScript := strings.EqualFold(filepath.Ext(scriptFile), ".star")
	if catalog.Find(mechanic) == nil && !isScript {
		return fmt.Errorf("there is no mechanic %s%s", english.Quote(mechanic), spelling.Suggest(catalog.Names(), mechanic))
	}
	drafts, err := (&input{folder: here}).drafts(append(settings, mechanic))
	all, err := resolve(ctx, drafts, err)
	if err != nil {
		return err
	}
	s := all[0]
	if file = cmp.Or(file, strings.ReplaceAll(s.Name, ".", "-")); file != "-" && filepath.Ext(file) == "" {
		file += ".yaml"
	}
	name := s.Mechanic().Name
	if isScript {
		if name, err = pathFrom(file, mechanic); err != nil {
			return err
		}
	}
	return a.writeNew(file, scenarios.Template(s, name))
}

// writeNew writes a file to start from, or prints it.
func (a *app) writeNew(file, text string) error {
	if file == "-" {
		_, err := fmt.Fprint(a.stdout, text)
		return err
	}
	if err := create(file, text); err != nil {
		return err
	}
	fmt.Fprintf(a.stdout, "Wrote %s. Edit it, then play it with \"portent run\" and its name.\n", table.Clean(file))
	return nil
}

// pathFrom gives the path of target as a scenario file would name it.
func pathFrom(file, target string) (string, error) {
	from, err := filepath.Abs(filepath.Dir(file))
	if err == nil {
		target, err = filepath.Abs(target)
	}
	if err == nil {
		target, err = filepath.Rel(from, target)
	}
	return filepath.ToSlash(target), err
}

// create writes a file that does not yet exist, whole or not at all.
func create(name, text string) error {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s already exists, and was left alone; give another file's name after the mechanic", name)
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", name, errors.Unwrap(err))
	}
	_, err = file.WriteString(text)
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(fmt.Errorf("cannot write %s: %w", name, err), os.Remove(name))
	}
	return nil
}
