title: Lakeside
brief: In the fens the water is no wall. The waders cross wherever they please and duck most arrows, but they cannot outrun bees.
land: fens
intruders: 57
stars: [60, 30]
towers: [arrow, stone, palisade, archers, hive]
gold: {start: 500, per_minute: 85}
map: |
  T T 1 1 , , , , 2 2 , T T T
  T , , , , , , , , , , , , T
  3 , , ~ ~ ~ ~ ~ , , . . , ,
  3 , ~ ~ ~ ~ ~ ~ ~ . . . . ,
  , , ~ ~ ~ ~ ~ ~ . . . . . ,
  , , ~ ~ ~ ~ ~ . . , , , . ,
  , , , ~ ~ ~ . . . , H , . T
  4 , , , ~ ~ . . . , , , . T
  4 , , , , - . . . . . . , T
  T , , , , ~ , . . . , , T T
first_wave: 40
waves:
  - {raiders: 12, repeat: 2, mix: {wader: 100}, entries: [1, 3], gap: 24}
  - {raiders: 18, repeat: 7, growth: 1, mix: {cavalry: [15, 40], infantry: [15, 40], wader: [30, 55]}, gap: 28}
  - {raiders: 26, sides: 3, mix: {cavalry: [15, 40], infantry: [15, 40], wader: [30, 55]}, gap: 70}
