# A magus borrows a God's lightning. Each point of Weapon Rating makes the incantation harder, and a zone catches more foes.
title: Borrowed lightning
mechanic: divineblood.high_magic_attack
params: {ability: 4, ranged: true}
sweep:
  weapon: 0..6
variants:
  three in a zone: {zones: 1, targets: 3}
