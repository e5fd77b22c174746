"""The most faces in a row that a pool of unlike dice shows, when a second pool knocks out dice that match."""
params = {"each": 8}

def step(state, p):
    best, rungs = 0, 0
    for face, kept, knocked in counts("%dd20+%dd12+%dd8" % (p.each, p.each, p.each), "%dd20" % p.each):
        rungs = rungs + 1 if kept > knocked else 0
        best = max(best, rungs)
    return done(rungs = best)
