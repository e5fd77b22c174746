# Two or more d10 that show one face are a set. Eleven dice always hold one.
title: The chance of a set
mechanic: matching-sets.star
sweep:
  pool: 2..11
