"""Keep a ward up until dawn. Power spent on one shade is not there for the next, and a strained caster may backfire."""
params = {"skill": 2, "ward": 16, "power": 8, "shades": 4}
labels = {"outcome": ["dawn", "broken", "burnt"]}
success = ["dawn"]

SPELLS = {
    "jab": struct(cost = 0, need = 6, harm = "1d4"),
    "lance": struct(cost = 2, need = 8, harm = "2d4+1"),
    "blaze": struct(cost = 4, need = 10, harm = "3d6"),
}

def shade(number):
    return 6 + 3 * (number % 3)

def start(p):
    return struct(number = 0, left = shade(0), ward = p.ward, power = p.power, strain = 0)

def step(s, p):
    left, ward, power, strain = s.left, s.ward, s.power, s.strain
    able = [name for name in SPELLS if SPELLS[name].cost <= power]
    act = choose("What now?", able + ["mend"] * min(1, power), habit = able[-1])
    if act == "mend":
        ward, power = min(p.ward, ward + roll("1d6")), power - 1
    else:
        spell = SPELLS[act]
        power -= spell.cost
        hits = roll("2d6") + p.skill >= spell.need
        if not hits and choose("Force it?", [False, True]):
            strain += 1
            if roll("1d12") < strain:
                return done(outcome = "burnt")
            hits = True
        left -= roll(spell.harm) if hits else 0
    if left <= 0 and s.number + 1 == p.shades:
        return done(outcome = "dawn")
    if left <= 0:
        return struct(number = s.number + 1, left = shade(s.number + 1), ward = ward, power = power, strain = strain)
    ward -= roll("1d4")
    return done(outcome = "broken") if ward <= 0 else struct(number = s.number, left = left, ward = ward, power = power, strain = strain)
