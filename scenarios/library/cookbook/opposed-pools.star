"""Both sides roll a pool. Dice are matched from the highest down, and the higher of each pair scores a hit. The defender
wins ties, and a die with no partner does nothing."""

title = "Opposed pools"
params = {"attack": param(6, min = 0, max = 30), "defense": param(5, min = 0, max = 30)}
skills = ["attack"]
labels = {"outcome": ["won", "tied", "lost"]}
success = ["won"]
gain = "hits"

def step(state, p):
    hits = 0
    attackers, defenders = 0, 0  # the dice of each side that show a higher face
    for face, a, d in counts("%dd6" % p.attack, "%dd6" % p.defense):
        hits += min(d, max(0, attackers - defenders))  # these defenders meet higher dice
        attackers += a
        defenders += d
    losses = min(p.attack, p.defense) - hits
    outcome = "won" if hits > losses else "tied" if hits == losses else "lost"
    return done(outcome = outcome, hits = hits)
