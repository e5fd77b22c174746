package divineblood

import (
	"fmt"
	"strings"

	"portent/rules"
	"portent/rules/core/generic"
)

var basePart = &rules.Part{
	Name: "base_difficulty", Help: "The application's difficulty before modifiers. The floor is 3 under it.",
	Gives: givesRank, Fixed: true,
	Book: `
if p.application == "mold":
    return p.complexity
if p.application == "emulate":
    return 2 + (2 * p.emulated_cost if p.no_roll else p.emulated)
return {"attack": 3, "defense": 2, "protection": 3, "block": 2, "maneuver": 3, "minion": 5}[p.application]`,
}

// priced are the modifiers that some application pays for.
var priced = generic.Unique(generic.Map(generic.FlatMap(applications, application.paid), price.name))

// paid are the prices of what is not free.
func (a application) paid() []price {
	return generic.Filter(a.prices, func(p price) bool { return p.each > 0 })
}

var pricePart = &rules.Part{
	Name: "modifier_price", Help: "The difficulty that one point or step of a modifier adds, or several. Armor counts from 2, and a duration from the usual one.",
	Takes: []rules.Field{{Name: "modifier", Kind: rules.Enum, Words: priced}, {Name: "amount"}}, Gives: givesRank, Fixed: true,
	Book: `
each = {
` + strings.Join(generic.Map(applications, application.script), "") + `}
entry = 3 if p.application == "attack" and modifier == "zones" else 0
return entry + amount * each[p.application][modifier]`,
}

// script writes an application's prices as pricePart has them.
func (a application) script() string {
	prices := generic.Map(a.paid(), func(p price) string { return fmt.Sprintf("%q: %d", p.modifier, p.each) })
	return fmt.Sprintf("    %q: {%s},\n", a.Name, strings.Join(prices, ", "))
}

var stretchPart = &rules.Part{
	Name: "stretch", Help: "The difficulty added for straying from a Domain, a Realm or a concept.",
	Gives: givesRank, Fixed: true, Settings: []string{"stretch", "connection", "hybrid_vigor", "connection_specialty"},
	Book: `
domain, realm = {
` + strings.Join(generic.Map(connections, connection.script), "") + `}[p.connection]
link = domain if p.source == "domain" else realm
if p.hybrid_vigor:
    link = min(domain, realm)
return max(0, p.stretch + link - p.connection_specialty)`,
}

func (c connection) script() string {
	return fmt.Sprintf("    %q: (%d, %d),\n", c.name, c.domain, c.realm)
}
