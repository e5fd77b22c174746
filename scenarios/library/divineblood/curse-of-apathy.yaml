title: Can Zelus focus his Curse of Apathy?
text: >
  Zelus, God of Zeal, drains the will from a whole airport. The curse is difficulty 20, so as a Focused Control it
  opposes him at +5. With his Sensitive of 3 and nothing else, he masters it {success where ability == 3} of the time.
  His rune alone makes that {success where ability == 3 and variant == with his rune as whole}, far more than the
  {success where ability == 3 and variant == "Fate Points and a circle" as whole} of two Fate Points and the circle that
  he drew.
mechanic: divineblood.focus
params:
  application: maneuver
  boost: 3
  duration: scene
  size: 5
  selective: true
  persistent: true
sweep:
  ability: 2..6
variants:
  with his rune: {bonus: 3}
  two Fate Points: {fate: 2}
  Fate Points and a circle: {fate: 2, free_invokes: 1, work_circle: when_out}
expect:
  - {ask: activation == 20, at_least: 100%}
