"""One casting of one spell, against one haunt."""
SPELLS = table("spells.csv")
FOES = table("foes.csv")

params = {
    "spell": param("Glimmer", options = [spell.spell for spell in SPELLS]),
    "haunt": param("Cold Lodger", options = [foe.foe for foe in FOES]),
    "skill": param(1, min = 0, max = 4),
}
labels = {"outcome": ["hit", "miss"]}
success = ["hit"]

def step(state, p):
    spell, foe = SPELLS[p.spell], FOES[p.haunt]
    dice = faces("%dd6" % (spell.dice + p.skill))
    hits = len([die for die in dice if die > foe.guard])
    harm = hits * (spell.burn + int(spell.colour == foe.fears))
    return done(outcome = "hit" if hits else "miss", harm = harm, banished = harm >= foe.shade)
