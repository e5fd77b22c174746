// Package limits declares the most that Portent takes of each thing that a user gives. "make docs" writes
// docs/limits.md from this file: the comment on a group is a section's heading and text, and that on a limit is its row.
package limits

// Scenarios
const (
	FileBytes     = 500_000 // Bytes in a scenario, table or script file
	ScenarioDepth = 20      // Levels of nesting
	ScenarioNodes = 300_000 // Keys and values, counting each use of an alias
	Points        = 100_000 // Points: sweeps multiplied, for each variant, each design of a search and each step of `sensitivity`
	Characters    = 1000    // Characters
	Listed        = 1000    // Asks, expect lines, charts, tables or quoted figures, of each
	CurveFigures  = 12      // Figures on one curve
	AskLength     = 2000    // Characters in an ask
	AskFigures    = 6       // Figures that an ask combines
	SequenceSteps = 50      // Steps of a sequence
	Castings      = 200     // Castings of a sequence, in all
	CarriedValues = 10_000  // Different values of what a sequence carries
)

// Runs
const (
	Trials        = 1_000_000_000_000 // Trials at a point
	Steps         = 100_000           // Steps in one simulated resolution (100 times as many if all its states are listed), and rolls in one step
	MeasureValues = 1_000_000         // Different values of one measure or ask
	ResultBytes   = 160_000_000       // Bytes in the results of one command: about 10 million chances
	Worth         = 1e6               // The worth of a success, or a price
	Workers       = 1024              // Workers that may be asked for; 64 at most are used
)

// Dice
//
// These hold in [dice notation](notation.md), scripts and AnyDice programs.
const (
	Dice       = 10_000                // Dice in a pool
	Sides      = 1_000_000             // Sides of a die; all the kinds of dice in a line of notation may have twice as many
	Number     = 1_000_000_000_000_000 // A total, a script's measure or a number in AnyDice, either way
	RollLength = 1000                  // Characters in a line of notation
	Modifiers  = 8                     // Modifiers in a row
	Throws     = 1000                  // Throws, on average, in a line with too many results to list
)

// Random tables
const (
	TableRows    = 10_000  // Rows, counting each range in a list
	TableColumns = 100     // Columns
	TableCells   = 200_000 // Cells in a Markdown or HTML file
	RowBytes     = 10_000  // Bytes in a row of Markdown
)

// Programs
//
// These hold for scripts, house rules and AnyDice programs. An operation is one name, number or operator, or one item of
// a value that is made or looked through.
const (
	SourceBytes = 200_000    // Bytes of source
	Nesting     = 1000       // Levels of nesting in the source, and of calls in a script
	Operations  = 30_000_000 // Operations in one resolution or simulated roll
)

// Scripts and house rules
const (
	StepOperations = 2_000_000     // Operations in one step, or in the top level
	StateBytes     = 4096          // Bytes in a state; a small number takes two
	NumberBits     = 1024          // Binary digits in a whole number; 64 in a state
	Tally          = 1_000_000_000 // What one `tally` adds
	Params         = 100           // Parameters
	Measures       = 50            // Measures
	Labels         = 1000          // Labels of a measure, or options of a choice
	TestedOptions  = 100           // Different options that `audit` tests
	RollTexts      = 20_000        // Different texts given to `roll` and `faces`; fewer if they are very large
	Cards          = 1000          // Cards in a deck
	ScriptTables   = 50            // Tables that are read
	PlaySettings   = 2000          // Different settings given to `play`, whose steps count as the work of the step that calls it
	PlayedScripts  = 50            // Scripts that are played
	PlayDepth      = 5             // Scripts played one within another
	PartCalls      = 5000          // Different sets of arguments that one point gives a part of a house rule
)

// AnyDice programs
//
// Calls may go several thousand deep, or less for a large function.
const (
	Names             = 1000          // Variables, functions or outputs, of each
	Items             = 100_000       // Items in a sequence
	DieSteps          = 10_000        // Steps that build one die
	DieResults        = 6_000_000     // Results of all the dice outside functions
	ProgramOperations = 1_000_000_000 // Operations outside any function of dice
)

// The web page
//
// These are for one request. For more, download the scenario and use the command line.
const (
	PagePoints   = 2000        // Points
	PageVariants = 24          // Variants
	PageLines    = 100         // Questions, or swept rolls
	PageTrials   = 100_000_000 // Trials at each point
	PageGoals    = 40          // Goals
	PageLog      = 500         // Entries in the log
	AddressBytes = 1 << 20     // Bytes in its address, with any pasted table or characters
	PageMinutes  = 2           // Minutes, with any wait
)
