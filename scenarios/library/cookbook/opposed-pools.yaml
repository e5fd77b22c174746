# Dice are matched in pairs, highest against highest. Spare dice score nothing, but they let a side use its best.
title: What extra attackers are worth
mechanic: opposed-pools.star
sweep:
  attack: 3..10
