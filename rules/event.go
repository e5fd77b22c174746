package rules

// An Event is one roll or one decision of a resolution.
type Event struct {
	Roll   *Roll // exactly one of Roll and Choice is set
	Choice *Choice
	Value  int // the roll's result, or the index of the option taken
	Habit  int // the index of the choice's habit
}

// Name gives the roll's or the choice's name.
func (e Event) Name() string {
	if e.Roll != nil {
		return e.Roll.Name
	}
	return e.Choice.Name
}

// Word gives the result as a replay reads it.
func (e Event) Word() string {
	if e.Roll != nil {
		return e.Roll.TextOf(e.Value)
	}
	return e.Choice.Options[e.Value].Name
}

// Foregone reports whether the event is a roll with only one result, which a replay passes over.
func (e Event) Foregone() bool { return e.Roll != nil && len(e.Roll.Dist.faces) == 1 }

// A Witness passes rolls on to a Roller, and keeps them.
type Witness struct {
	Roller Roller
	Events []Event
}

// Roll implements Roller.
func (w *Witness) Roll(r *Roll) int {
	value := w.Roller.Roll(r)
	w.Events = append(w.Events, Event{Roll: r, Value: value})
	return value
}
