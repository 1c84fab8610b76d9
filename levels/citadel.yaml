title: Citadel
brief: The whole host is at the old walls, under the captains who have fought you since the farm. They know your ways. Show them something new.
land: highlands
intruders: 124
stars: [60, 30]
captains: true
newcomers: 30
towers: [arrow, stone, palisade, archers, hive, trap, decoy, fire]
gold: {start: 560, per_minute: 100}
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
first_wave: 40
waves:
  - {raiders: 24, repeat: 8, growth: 2, gap: 30, mix: &host {cavalry: [10, 35], infantry: [10, 35], wader: [5, 25], sapper: [10, 30], shieldbearer: [10, 25]}}
  - {raiders: 48, repeat: 2, sides: 3, spread: 10, gap: 36, mix: *host}
  - {raiders: 70, sides: 4, spread: 12, gap: 90, mix: *host}
