"""Roll a pool of d10 and look for dice that match. The best set is the widest, and of those the highest."""

title = "Matching sets"
params = {"pool": param(6, min = 0, max = 60)}
skills = ["pool"]
labels = {"outcome": ["match", "no match"]}
success = ["match"]
gain = "width"

def step(state, p):
    width, height = 0, 0
    for face, n in counts("%dd10" % p.pool):
        if n >= 2 and n > width:
            width, height = n, face
    return done(outcome = "match" if width else "no match", width = width, height = height)
