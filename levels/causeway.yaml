title: Five Bridges
brief: Five bridges, and not gold enough to hold them all. Their scouts cannot tell painted canvas from a tower, until one of them walks up to it.
land: fens
intruders: 57
stars: [60, 30]
towers: [arrow, stone, palisade, archers, hive, decoy]
gold: {start: 500, per_minute: 110}
map: |
  T , 1 1 , , , , , , , 2 2 , T
  , , , , , , , , , , , , , , ,
  , , , ~ ~ ~ ~ = ~ ~ ~ ~ , , ,
  , , ~ ~ . . . . . . . ~ ~ , ,
  3 , = . . . . . . . . . = , 4
  3 , ~ . . . , , , . . . ~ , 4
  , , ~ ~ . . , H , . . ~ ~ , ,
  , , , ~ . . , , , . . ~ , , ,
  , , , ~ ~ . . . . . ~ ~ , , ,
  T , , , ~ = ~ ~ ~ = ~ , , , T
  T T , , , , , 5 , , , , , T T
first_wave: 40
waves:
  - {raiders: 15, repeat: 9, growth: 1, gap: 30, mix: {cavalry: [30, 60], infantry: [30, 60], wader: [0, 15]}}
  - {raiders: 26, sides: 3, gap: 70, mix: {cavalry: [30, 60], infantry: [30, 60], wader: [0, 15]}}
