package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"portent/rules/core/english"
	"portent/rules/core/generic"
	"portent/rules/core/limits"
	"portent/rules/core/spelling"
	"portent/scenarios"
	"portent/sim"
	"portent/sim/analysis"
)

// input is what a command line says to play, and how.
type input struct {
	folder                                              *scenarios.Folder // the working folder
	exact, direct, simulate                             bool
	trials, precision, seed, workers, after, characters scenarios.Text
	asks                                                []scenarios.Text
	player                                              scenarios.Player
}

// once is a flag's text. Giving it twice is an error, where the library would keep the last.
type once struct{ *scenarios.Text }

func (o once) Type() string { return "string" }
func (o once) Set(text string) error {
	switch {
	case o.Given() && text != o.String():
		return fmt.Errorf("it is already given as %s; give it once", english.Quote(o.String()))
	case strings.TrimSpace(text) == "":
		return errors.New("it needs a value")
	}
	o.Text.Text = text
	return nil
}

// addText adds a flag that is given once. Its text has the flag as its place.
func addText(cmd *cobra.Command, into *scenarios.Text, name, help string) {
	into.Place.Field = "--" + name
	cmd.Flags().Var(once{into}, name, help)
}

// repeated is the texts of a flag that can be given again.
type repeated struct {
	texts *[]scenarios.Text
	place scenarios.Place
}

func (r repeated) String() string { return "" }
func (r repeated) Type() string   { return "stringArray" } // so that a shell offers it again
func (r repeated) Set(text string) error {
	*r.texts = append(*r.texts, scenarios.Text{Text: strings.TrimSpace(text), Place: r.place})
	return nil
}

func addTexts(cmd *cobra.Command, into *[]scenarios.Text, name, help string) {
	cmd.Flags().Var(repeated{into, scenarios.Place{Field: "--" + name}}, name, help)
}

// addPointFlags adds the flags that say which resolutions are played.
func (in *input) addPointFlags(cmd *cobra.Command) {
	addText(cmd, &in.after, "after", "start after known `RESULTS` and choices, such as 2,botch,roll")
	addText(cmd, &in.characters, "characters", "play each character in this YAML or CSV `FILE`; character=NAME picks one")
	addText(cmd, &in.seed, "seed", "the `NUMBER` that the random rolls follow from (default 1)")
	addText(cmd, &in.player.Play, "play", "`WHO` makes the choices: habit or best (default habit)")
	addText(cmd, &in.player.Goal.Worth, "worth",
		fmt.Sprintf("for best play, what a success is worth against the priced costs, as a `NUMBER` (default %d)", analysis.DefaultWorth))
	addTexts(cmd, &in.player.Goal.Prices, "price", "with --worth, what a danger or one unit of a measure costs, as `NAME=NUMBER`")
	addText(cmd, &in.player.Goal.Maximize, "maximize", "for best play, aim at the most of this `ASK`")
	addText(cmd, &in.player.Goal.Minimize, "minimize", "for best play, aim at the least of this `ASK`")
	addTexts(cmd, &in.player.Bans, "ban", "take this `OPTION` away, except where no other is left; give it again for more")
	generic.MustDo(cmd.RegisterFlagCompletionFunc("play", cobra.FixedCompletions(scenarios.PlayNames, cobra.ShellCompDirectiveNoFileComp)))
}

// addEngineFlags adds the flags that say how they are played, and what is asked.
func (in *input) addEngineFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&in.exact, "exact", false, "solve exactly")
	flags.BoolVar(&in.simulate, "simulate", false, "simulate")
	flags.BoolVar(&in.direct, "direct", false, "simulate by stepping the rules throughout, with no look-up tables")
	addText(cmd, &in.trials, "trials", "the `NUMBER` of trials at each point (default 1000000)")
	addText(cmd, &in.precision, "precision", "play until the headline intervals are within this `HALF-WIDTH`, such as 0.1%")
	addText(cmd, &in.workers, "workers", "the `NUMBER` of cores to use (default all); it changes no result")
	addTexts(cmd, &in.asks, "ask", "a `QUESTION` to answer, such as 'paradox >= 6'; give it again for more")
}

func (in *input) runner() (*sim.Runner, error) {
	n, ok := spelling.ParseInt(in.workers.Text)
	if in.workers.Given() && (!ok || n < 1 || n > limits.Workers) {
		return nil, fmt.Errorf("--workers is %s, but must be a whole number from 1 to %d", english.Quote(in.workers.Text), limits.Workers)
	}
	return &sim.Runner{Workers: n}, nil
}

// split parts arguments into targets and name=value settings.
func split(args []string) (targets, settings []string) {
	for _, arg := range args {
		if _, err := os.Stat(arg); err != nil && strings.Contains(arg, "=") && !looksLikeDice.MatchString(arg) {
			settings = append(settings, arg)
		} else {
			targets = append(targets, arg)
		}
	}
	return targets, settings
}

var looksLikeDice = regexp.MustCompile(`^[({]*(\d+[dD][\dFf%{]|[dD]\d+([^\w=]|[kK]|$))`)

// drafts reads what the arguments name, and applies their settings and the flags. It reports every bad file.
func (in *input) drafts(args []string) ([]*scenarios.Draft, error) {
	targets, words := split(args)
	if len(targets) == 0 {
		return nil, errors.New(`name a mechanic or a scenario first; "portent list" shows what there is`)
	}
	settings, err := scenarios.ParseSettings(words, in.folder)
	if err == nil {
		err = in.check()
	}
	if err != nil {
		return nil, err
	}
	var drafts []*scenarios.Draft
	var faults []error
	for _, target := range targets {
		found, err := in.folder.Find(target)
		if _, missing := os.Stat(target); missing != nil && found == nil && looksLikeDice.MatchString(target) {
			err = fmt.Errorf("to roll %s, name the mechanic and its roll: dice 'roll=%s'", english.Quote(target), target)
		}
		drafts, faults = append(drafts, found...), append(faults, err)
	}
	for _, d := range drafts {
		if in.characters.Given() {
			if err := d.LoadCharacters(in.folder, in.characters); err != nil {
				return nil, err
			}
		}
		for _, setting := range settings {
			d.Set(setting)
		}
		in.apply(d)
	}
	return drafts, errors.Join(faults...)
}

func (in *input) check() error {
	switch {
	case in.exact && (in.direct || in.simulate):
		return errors.New("--exact solves, where --direct and --simulate play trials; give one")
	case in.exact && (in.trials.Given() || in.precision.Given()):
		return errors.New("--exact plays no trials, so it takes no --trials or --precision; leave one out")
	case in.trials.Given() && in.precision.Given():
		return errors.New("--precision sets the number of trials, so it takes no --trials; give one")
	}
	return nil
}

// apply lets the flags override what a draft says.
func (in *input) apply(d *scenarios.Draft) {
	if in.trials.Given() || in.precision.Given() {
		d.Trials, d.Precision = in.trials, in.precision
		if spelling.Fold(d.Engine.Text) == "exact" {
			d.Engine.Text = "simulate"
		}
	}
	switch {
	case in.exact:
		d.Engine.Text = "exact"
	case in.direct:
		d.Engine.Text = "direct"
	case in.simulate:
		d.Engine.Text = "simulate"
	}
	d.Player = d.Player.With(in.player)
	if in.seed.Given() {
		d.Seed = in.seed
	}
	if in.after.Given() {
		d.After = scenarios.SplitList(in.after)
	}
	if in.asks != nil {
		d.Asks = in.asks
	}
}

// resolve gives the checked scenarios, or all that is wrong with them and their reading.
func resolve(ctx context.Context, drafts []*scenarios.Draft, earlier error) ([]*scenarios.Scenario, error) {
	all, err := scenarios.ResolveAll(ctx, drafts)
	return all, errors.Join(earlier, err)
}

// flagError adds what would work to the library's message.
func flagError(cmd *cobra.Command, err error) error {
	if fault, ok := errors.AsType[*pflag.NotExistError](err); ok {
		var names []string
		cmd.Flags().VisitAll(func(f *pflag.Flag) { names = append(names, "--"+f.Name) })
		if near := spelling.Nearest(names, "--"+fault.GetSpecifiedName()+fault.GetSpecifiedShortnames()); near != "" {
			return fmt.Errorf("%w; did you mean %s?", err, near)
		}
		return fmt.Errorf(`%w; a parameter is written name=value, and "%s --help" lists the flags`, err, cmd.CommandPath())
	}
	return err
}
