title: Three Fords
brief: They have followed the river to the farms. An ambush at one ford works once; after that they remember it, and tell each other.
intruders: 55
stars: [60, 30]
gold: {start: 440, per_minute: 115}
map: |
  T T , 1 1 1 , , , 2 2 2 T
  T , , , , , , , , , , , ,
  , , , , , , ^ , , , , , ,
  ~ ~ , , . , , , . , , , ~
  ~ ~ - ~ ~ ~ - ~ ~ ~ - ~ ~
  , . , . ~ . , . ~ . , . ,
  , . . . . . . . . . . . ,
  T , . . . , , , . . . , T
  T , , . . , H , . . , , T
  T T , , . , , , . , , T T
waves:
  - {raiders: 14, repeat: 9, growth: 1, gap: 28}
  - {raiders: 24, gap: 60}
