# Six scores of 4d6, less the lowest die, against 15, 14, 13, 12, 10 and 8.
title: What a spare ability roll is worth
mechanic: ability-array.star
sweep:
  rolls: 6..9
