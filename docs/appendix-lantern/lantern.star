"""Clear the street of haunts on one flask of oil. Each die that beats a haunt's guard burns it, and each 1 leaves soot."""
SPELLS = table("spells.csv")
FOES = table("foes.csv")
MISHAPS = table("mishaps.md")

title = "Lantern magic"
params = {
    "skill": param(1, min = 0, max = 4, help = "Dice added to every spell."),
    "nerve": param(14, min = 1, max = 30, help = "A haunt that still stands takes its dread from this each turn. At 0 you flee."),
    "oil": param(6, min = 0, max = 20, help = "What spells are paid with."),
    "wick": param(3, min = 1, max = 6, help = "The soot at which the lantern gutters, and a mishap is rolled."),
}
labels = {"outcome": ["cleared", "fled", "dark"]}
success = ["cleared"]
worst = ["dark"]
skills = ["skill"]

def start(p):
    return struct(fight = 0, shade = FOES[0].shade, nerve = p.nerve, oil = p.oil, soot = 0)

def step(s, p):
    foe = FOES[s.fight]
    shade, nerve, oil, soot = s.shade, s.nerve, s.oil, s.soot

    if soot > 0 and choose("Trim the wick?", ["press on", "trim"]) == "trim":
        soot = 0  # that takes the turn
    else:
        spell = pick_spell(foe, oil)
        hits, ones = shine(spell.dice + p.skill, foe.guard)
        tally(casts = 1)
        shade -= hits * (spell.burn + int(spell.colour == foe.fears))
        oil, soot = oil - spell.oil, soot + ones

    if soot >= p.wick:
        mishap = MISHAPS.roll(soot - p.wick)
        tally(mishaps = 1)
        if mishap.mishap == "Snuffed":
            return done(outcome = "dark")
        nerve, oil, soot = nerve - mishap.nerve_lost, max(0, oil - mishap.oil_lost), 0

    if shade > 0:
        nerve -= foe.dread
    if nerve <= 0:
        return done(outcome = "fled")
    if shade > 0:
        return struct(fight = s.fight, shade = shade, nerve = nerve, oil = oil, soot = soot)
    if s.fight + 1 == len(FOES):
        return done(outcome = "cleared")
    return struct(fight = s.fight + 1, shade = FOES[s.fight + 1].shade, nerve = nerve, oil = oil, soot = soot)

# The habit is the first spell of the colour that the haunt fears, or else the first of all.
def pick_spell(foe, oil):
    affordable = [spell for spell in SPELLS if spell.oil <= oil]
    feared = [spell for spell in affordable if spell.colour == foe.fears]
    name = choose("Which spell?", [spell.spell for spell in affordable], habit = (feared + affordable)[0].spell)
    return SPELLS[name]

def shine(pool, guard):
    dice = faces("%dd6" % pool)
    return len([die for die in dice if die > guard]), len([die for die in dice if die == 1])
