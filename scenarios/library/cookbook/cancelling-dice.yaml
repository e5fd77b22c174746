# Trouble dice cancel matching dice. A d8 that shows 7 or 8 is out of their reach.
title: How much trouble a pool can take
mechanic: cancelling-dice.star
sweep:
  trouble: 0..8
