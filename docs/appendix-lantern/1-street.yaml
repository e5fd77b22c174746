title: Clearing the street
text: >
  Three haunts stand between a lamplighter and home. With a Skill of 1, the street is cleared {success where skill == 1 as whole}
  of the time, and the lantern goes dark in {outcome == dark where skill == 1 as whole} of nights.
  These odds are for one who never trims the wick, and who casts the colour that a haunt fears while the oil lasts.
mechanic: lantern.star
sweep:
  skill: 0..3
show:
  - {table: foes.csv, title: The haunts, names: {foe: Haunt}}
  - {kind: stack, figure: outcome, title: How the night ends}
  - {table: mishaps, title: Mishaps in one night, bands: 2+, drop: mean}
  - {figure: casts, title: Spells cast in one night, digits: 1}
note: These odds are exact, but for rounding. Lantern magic was made as an example for Portent.
