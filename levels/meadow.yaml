title: Meadow
brief: Open ground on every side, and the rules of the MeMAS papers. Hold the house for five minutes.
intruders: 100
upgrades: false
gold: {start: 560, per_minute: 60, bounty: 1}
map: |
  , 1 1 1 1 1 1 1 ,
  4 . . . . . . . 2
  4 . . . . . . . 2
  4 . . , , , . . 2
  4 . . , H , . . 2
  4 . . , , , . . 2
  4 . . . . . . . 2
  4 . . . . . . . 2
  , 3 3 3 3 3 3 3 ,
first_wave: 14
waves:
  - {raiders: 20, repeat: 11, growth: 2, gap: 26}
