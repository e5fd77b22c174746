"""Roll ability scores on 4d6, dropping the lowest die, and keep the best six. How do they stand against a fixed array,
best against best and so on down?"""

title = "Rolled scores against a fixed array"
params = {"rolls": param(6, min = 6, max = 30, help = "The scores rolled, of which six are kept.")}
skills = ["rolls"]
labels = {"outcome": ["never lower", "mixed", "never higher"]}
success = ["never lower"]
worst = ["never higher"]
gain = "bonus"

FIXED = [15, 14, 13, 12, 10, 8]

def step(state, p):
    placed, bonus, higher, lower = 0, 0, False, False
    for score, n in counts("%d{4d6kh3}kh6" % p.rolls):
        for rival in FIXED[placed:placed + n]:
            higher = higher or score > rival
            lower = lower or score < rival
        placed += n
        bonus += n * ((score - 10) // 2)
    outcome = "never lower" if not lower else "mixed" if higher else "never higher"
    return done(outcome = outcome, bonus = bonus)
