title: Heronmere
brief: Their best teachers now march under banners. Fell a captain, and all that it knew of you is lost before it can tell its pupils.
land: fens
intruders: 100
stars: [60, 30]
captains: true
towers: [arrow, stone, palisade, archers, hive, trap, decoy]
gold: {start: 380, per_minute: 60}
map: |
  ~ ~ ~ T T ~ ~ ~ ~ ~ T T , 1 1 T
  ~ , . . , ~ ~ , , ~ ~ , , , , ,
  ~ . . . . . - . . , - , , ~ , ,
  T , , , . . ~ . . ~ ~ ~ ~ ~ , 2
  T , H , . . ~ ~ - ~ , , ~ , , 2
  T , , , . . . . . . . , = , , ,
  ~ . . . . . ~ ~ . . , ~ ~ ~ , ,
  ~ ~ . . . ~ ~ ~ - ~ ~ ~ , , , 3
  ~ ~ ~ - ~ ~ , , , , , , , , , 3
  T ~ , , , , , 4 4 , ~ ~ T T , T
first_wave: 40
waves:
  - {raiders: 24, repeat: 9, growth: 2, gap: 32, mix: {cavalry: [20, 45], infantry: [20, 45], wader: [20, 45]}}
  - {raiders: 48, sides: 3, gap: 80, mix: {cavalry: [20, 45], infantry: [20, 45], wader: [20, 45]}}
