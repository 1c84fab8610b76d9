title: Crossroads
brief: Four roads meet at the old inn, and no purse can guard them all. The village archers will march wherever you point.
intruders: 54
stars: [60, 30]
towers: [arrow, stone, palisade, archers]
gold: {start: 560, per_minute: 65, bounty: 3}
map: |
  T T T T T 1 1 1 T T T T T
  T T T T , , , , , T T T T
  T T ~ ~ , . , . , T T T T
  T , ~ ~ . . . . . , ^ , T
  , , , . . . . . . . , , ,
  4 , . . . , , , . . . , 2
  4 , , . . , H , . . , , 2
  4 , . . . , , , . . . , 2
  , , , . . . . . . . , , ,
  T , ^ , . . . . . T T , T
  T T T T , . , . , T T T T
  T T T T , , , , , T T T T
  T T T T T 3 3 3 T T T T T
first_wave: 40
waves:
  - {raiders: 12, repeat: 5, growth: 1, sides: 1, gap: 22}
  - {raiders: 20, repeat: 4, growth: 1, gap: 28}
  - {raiders: 28, sides: 4, gap: 60}
