# A whole small system, made for this cookbook: its spells, foes and mishaps are tables beside the script.
title: Lantern magic
mechanic: lantern.star
sweep:
  skill: 0..2
ask: [success, outcome == dark, casts]
expect:
  - {ask: success, rises_with: skill}
  - {ask: success, where: skill == 1, at_least: 40%, at_most: 60%}
  - {ask: outcome == dark, at_most: 15%}
