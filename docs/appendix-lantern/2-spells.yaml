title: The spells
text: >
  A spell rolls its dice and your Skill, here 1. Each die that beats the haunt's Guard deals the spell's Burn,
  and 1 more if the haunt fears its colour.
mechanic: casting.star
sweep:
  spell: all
  haunt: all
show:
  - table: spells.csv
    title: The spells, and how they fare against the Cold Lodger
    at: {haunt: Cold Lodger}
    figure: [success, harm]
    columns: {spell: Spell, colour: Colour, oil: Oil, dice: Dice, burn: Burn, success: Hits, harm: Mean harm}
  - {kind: heatmap, figure: banished, x: haunt, y: spell, title: Chance that one casting banishes a haunt, names: {banished: Banished}}
