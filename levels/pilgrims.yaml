title: Pilgrims' Way
brief: Great parties, three gates and a long road between the crags. The last wave comes from every side.
mode: escort
captives: 15
stars: [80, 50]
gold: {start: 400, per_minute: 80, bounty: 2}
map: |
  T T , 2 , , , T , , 4 4 T
  T , . . . , ^ , , , , , ,
  , , . . . . ^ , . . . , ,
  , . . ^ . . . . . , , , 6
  1 . . . . . . . . , H , 6
  , . . . . ^ . . . , , , 6
  , , . . . ^ , , . . . , ,
  T , . . . , , ~ , , , , ,
  T T , 3 , , ~ ~ , , 5 5 T
first_wave: 24
waves:
  - {villagers: 6, gates: [1, 2, 3], raiders: 6, repeat: 3, growth: 1, gap: 48}
  - {villagers: 8, gates: [1, 2, 3], raiders: 9, repeat: 2, growth: 1, gap: 48}
  - {villagers: 10, gates: [1], raiders: 14, sides: 3, spread: 12, gap: 100}
