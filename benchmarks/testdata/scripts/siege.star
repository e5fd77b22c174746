"""A weather-worker holds a wall against four waves. Too large to solve, with its spells and waves in tables."""
WORKS = table("siege-works.csv")
WAVES = table("siege-waves.csv")

params = {
    "rank": param(2, min = 1, max = 5),
    "wall": param(40, min = 1, max = 99),
    "breath": param(14, min = 1, max = 40),
}
labels = {"outcome": ["held", "breached", "struck"]}
success = ["held"]
worst = ["struck"]
skills = ["rank"]

def start(p):
    return struct(wave = 0, left = WAVES[0].strength, wall = p.wall, breath = p.breath, charge = 0, mired = 0)

def step(s, p):
    wave = WAVES[s.wave]
    usable = [work for work in WORKS if work.breath <= s.breath]
    best = max(usable, key = lambda work: work.force) if s.left > 12 and s.charge < 6 else usable[0]
    work = WORKS[choose("Which working?", [work.work for work in usable], habit = best.work)]
    tally(workings = 1)

    left, charge, mired = s.left, s.charge, max(s.mired - 1, 0)
    if roll("1d20") + p.rank >= wave.guard:
        left -= roll("%dd6" % work.force) + p.rank
        mired = max(mired, work.mire)
    charge = max(0, charge + work.charge)
    if charge > 4 and roll("3d6") < charge:
        return done(outcome = "struck")

    wall = s.wall
    if left > 0 and mired == 0 and roll("1d6") > 2:
        wall -= roll("1d%d" % wave.ram)
    if wall <= 0:
        return done(outcome = "breached")
    breath = s.breath - work.breath
    if left > 0:
        return struct(wave = s.wave, left = left, wall = wall, breath = breath, charge = charge, mired = mired)
    if s.wave + 1 == len(WAVES):
        return done(outcome = "held")
    return struct(wave = s.wave + 1, left = WAVES[s.wave + 1].strength, wall = wall, breath = min(p.breath, breath + 2), charge = charge // 2, mired = 0)
