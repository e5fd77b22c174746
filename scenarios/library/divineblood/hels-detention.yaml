title: Hel focuses while Naiki pesters her
text: >
  Hel, Demoness of Prisons, tries to focus her way out of detention with a bound Sensitive of 1 and a small circle,
  while Naiki pesters her. The spell and her Willpower are our guesses. A Willpower roll before every round, even
  against 1, takes her chance from {success where distraction == 0 as whole} to
  {success where distraction == 1 as whole}.
mechanic: divineblood.focus
params: {ability: 1, bonus: 1, application: maneuver, willpower: 2}
sweep:
  distraction: 0..4
expect:
  - {ask: success, where: distraction == 0, at_least: 80%}
  - {ask: success, where: distraction >= 1, at_most: 43%}
