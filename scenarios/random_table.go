package scenarios

import (
	"slices"

	"portent/rules/core/generic"
	"portent/rules/own/randomtable"
)

// tableParam is the parameter of the mechanic for random tables that holds one.
const tableParam = "file"

// namesTable reports whether what stands for a mechanic is the file of a random table.
func namesTable(mechanic Text) bool {
	return hasEnding(mechanic.Text, ".md", ".markdown", ".html", ".csv", ".tsv", ".txt", ".json", ".yaml", ".yml")
}

// withTable adds the setting that such a name stands for, unless a command line has given another.
func withTable(settings []Setting, mechanic Text, folder *Folder) []Setting {
	if i := findSetting(settings, tableParam); !namesTable(mechanic) || i >= 0 && settings[i].Shape == Typed {
		return settings
	}
	return slices.Concat([]Setting{{Name: Text{tableParam, mechanic.Place}, Values: []Text{mechanic}, Folder: folder}}, settings)
}

var scenarioKey = generic.Pattern(`(?im)(^|[{,])\s*"?(mechanic|sequence|params)"?\s*:`)

var playsKey = generic.Pattern(`(?im)^"?(mechanic|sequence)"?\s*:`)

// isRandomTable reports whether a file is one, where its ending could also be a scenario's.
func isRandomTable(file File) bool {
	if IsScenario(file.Path) {
		return randomtable.IsPackSource(file.Text) && !playsKey().MatchString(file.Text)
	}
	return namesTable(Text{Text: file.Path}) && !scenarioKey().MatchString(file.Text)
}
