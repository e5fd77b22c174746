"""Two forces fight until one is gone. Each round their dice meet in pairs, highest first, and the lower die is lost."""
params = {"ours": 9, "theirs": 8}

def start(p):
    return struct(ours = p.ours, theirs = p.theirs)

def step(s, p):
    if s.ours == 0 or s.theirs == 0:
        return done(held = s.ours > 0)
    ours, theirs, ahead = s.ours, s.theirs, 0
    for face, us, them in counts("%dd6" % s.ours, "%dd6" % s.theirs):
        if ahead > 0:
            theirs -= min(ahead, them)
        else:
            ours -= min(-ahead, us)
        ahead += us - them
    return struct(ours = ours, theirs = theirs)
