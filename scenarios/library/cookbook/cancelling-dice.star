"""Each trouble die cancels one of your dice that shows the same face. Your highest die that is left is the result."""

title = "Dice that cancel"
params = {
    "skill": param(3, min = 0, max = 30, help = "Your d6."),
    "gear": param(1, min = 0, max = 30, help = "Your d8."),
    "trouble": param(3, min = 0, max = 30, help = "The d6 against you."),
}
skills = ["skill", "gear"]
labels = {"outcome": ["success", "partial", "failure"]}
success = ["success", "partial"]

def best_left(yours, trouble):
    for face, mine, against in counts(yours, trouble):
        if mine > against:
            return face
    return 0

def step(state, p):
    best = best_left("%dd6+%dd8" % (p.skill, p.gear), "%dd6" % p.trouble)
    return done(outcome = "success" if best >= 6 else "partial" if best >= 4 else "failure", best = best)
