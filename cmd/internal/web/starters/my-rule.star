"""Roll two dice, and add your skill."""

# Change a number or a word, and the odds follow.

# The settings. Below, p.skill is the skill.
params = {"skill": 1, "target": 8}

# Which results count as a success.
success = ["triumph", "success"]

def step(state, p):
    total = roll("2d6") + p.skill
    tally(total = total)  # charts it
    if total >= p.target + 4:
        return done(outcome = "triumph")
    if total >= p.target:
        return done(outcome = "success")
    return done(outcome = "failure")
