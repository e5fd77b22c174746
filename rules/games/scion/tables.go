package scion

import (
	"fmt"

	"portent/rules"
)

// stunts gives the chance of affording each Divine Stunt at its lowest price.
var stunts = rules.List{Name: "stunts", Title: "Chance of affording each Divine Stunt", Rows: []rules.Figure{
	stunt("Change in the Air", 1),
	stunt("Divine Revelation", 1),
	stunt("Wave of Power", 1),
	stunt("Wonder and Awe", 1),
	stunt("Divine Implement", 2),
	stunt("The Lands' Stewards", 2),
	stunt("Loyal Service", 2),
	stunt("Mysterious Ways", 2),
	stunt("Power Scale", 2),
	stunt("Presence of Greatness", 2),
	stunt("Renown", 2),
	stunt("Unchecked Abandon", 2),
	stunt("Cosmic Retcon", 3),
	stunt("Divine Effort", 3),
}}

func stunt(name string, price int) rules.Figure {
	return rules.Figure{Title: fmt.Sprintf("%s (%d)", name, price), Ask: fmt.Sprintf("stunt >= %d", price)}
}

// effects names the collateral effects of each Calamity level, from 1.
var effects = [maxLevel]string{
	"Shake, Echo, Omen, Attract",
	"Pin, Frighten, Tug, Fatebinding",
	"Tear Down, Attention, Area, Font of Power",
	"Harm, Weakness, Dismissal, Collapse",
	"Devastation, Mass Compel",
	"Doorway, Rift",
}

// collateral gives the chance that a measure is at each Calamity level, beside the effects open there.
func collateral(title, measure string) rules.List {
	list := rules.List{Name: "collateral", Title: title}
	for i, open := range effects {
		list.Rows = append(list.Rows, rules.Figure{
			Title: fmt.Sprintf("Level %d: %s", i+1, open),
			Ask:   fmt.Sprintf("%s == %d", measure, i+1),
		})
	}
	return list
}

// graveCalamities are the levels, in a measure, at which the collateral effects grow worst.
func graveCalamities(measure string) []rules.Danger {
	return []rules.Danger{
		{Name: "level_3", Title: "a Calamity of level 3 or more", Ask: measure + " >= 3"},
		{Name: "level_5", Title: "a Calamity of level 5 or more", Short: "level 5 or more", Ask: measure + " >= 5"},
	}
}
