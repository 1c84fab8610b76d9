title: Citadel
brief: The whole host is at the old walls, under the captains who have fought you since the farm. They know your ways. Show them something new.
land: highlands
intruders: 99
stars: [60, 30]
captains: true
newcomers: 30
towers: [arrow, stone, fire, hive, palisade, decoy, trap, archers]
gold: {start: 430, per_minute: 80}
map: |
  T T , , , , 1 1 1 , , , , T T
  T , , , , , , , , , , , , , T
  , , ~ ~ ~ ~ ~ = ~ ~ ~ ~ ~ , ,
  , , ~ # # # . . . # # # ~ , ,
  , , , # . . . . . . . # , , ,
  4 , , . . . . . . . . . , , 2
  4 , , # . . , , , . . # , , 2
  4 , , # . . , H , . . # , , 2
  , , , # . . , , , . . # , , ,
  , , , # . . . . . . . # , , ,
  , , , # # . # # # . # # , , ,
  T , , , , , , , , , , , , , T
  T T , ^ , , 3 3 3 , , ^ , T T
waves:
  - {raiders: 20, repeat: 8, growth: 1.5, gap: 30, mix: &host {cavalry: [10, 35], infantry: [10, 35], wader: [5, 25], sapper: [10, 30], shieldbearer: [10, 25]}}
  - {raiders: 40, repeat: 2, sides: 3, spread: 10, gap: 36, mix: *host}
  - {raiders: 56, sides: 4, spread: 12, gap: 90, mix: *host}
