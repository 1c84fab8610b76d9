title: Three Fords
brief: They walk round every tower that they have scouted. Keep gold back, pause when a wave sets out, and build on the lines that show its way.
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
