package rules

import "slices"

// A Danger is something that a player would want to be warned of. A risk tells each one that can happen.
type Danger struct {
	Name  string // what users type to price it, such as "reflected"
	Title string // as it reads before its chance, such as "Damage reflected at you"
	Short string // its title under a danger that contains it, such as "major or worse"; optional
	Ask   string // a condition
	// Dire marks a disaster: advice always shows its chance, and more skill should not make it likelier.
	Dire bool
	// Price is what it costs when advice weighs it against a success. Users can change it.
	Price float64
	// Held marks one that stays through the later castings of a sequence, and so is paid for once, not at each.
	Held bool
}

// DangersIn lists the dangers of one of the mechanic's processes: each worst label, those that it declares, and those
// that a measure counts.
func (m *Mechanic) DangersIn(p *Process) []Danger {
	var worst, counted []Danger
	for _, measure := range p.Measures {
		if measure.Counts != nil {
			counted = append(counted, *measure.Counts)
		}
		for _, label := range measure.Labels {
			if label.Worst {
				ask := measure.Name + " == " + label.Typed()
				worst = append(worst, Danger{Name: label.Name, Title: label.String(), Ask: ask, Dire: true, Price: label.Price})
			}
		}
	}
	return slices.Concat(worst, m.Dangers, counted)
}
