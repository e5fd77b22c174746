title: When the lantern gutters
text: >
  Add 1 to the roll for each soot past the wick. With none to add, the odds that the flame is snuffed are
  {row == Snuffed where soot == 0 as odds}; with 3, they are {row == Snuffed where soot == 3 as odds}.
mechanic: mishaps.md
params: {roll: 1d8+@soot}
sweep:
  soot: 0..3
show:
  - {table: row, title: Mishaps, at: {soot: [0, 3]}, names: {soot: Extra soot}}
