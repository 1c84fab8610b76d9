title: Two Gates
brief: The wall has a gate at each end, and no taxes reach you here. You have what you brought, and what you take from the fallen.
land: highlands
intruders: 95
stars: [60, 30]
captains: true
towers: [arrow, stone, palisade, archers, hive, trap, decoy, fire]
gold: {start: 520, per_minute: 0, bounty: 2, early_call: 2}
map: |
  T T , , , # # # # # # # , , , T T
  1 , , , . . . . # . . . . , , , 3
  1 , , , , # . . . . . # , , , , 3
  , , ^ , , # . , , , . # , , ~ ~ ~
  , , , , . . . , H , . . . , = , ,
  , , , , , # . , , , . # , ~ ~ , ,
  2 , , , , # . . . . . # , ~ , , 4
  2 , , T , # # # # # # # , - , , 4
  T , , , , , , , , , , , , ~ , T T
first_wave: 40
waves:
  - {raiders: 22, repeat: 9, growth: 2, gap: 30, mix: {cavalry: [15, 40], infantry: [15, 40], wader: [5, 25], sapper: [10, 30]}}
  - {raiders: 48, sides: 4, gap: 80, mix: {cavalry: [15, 40], infantry: [15, 40], wader: [5, 25], sapper: [10, 30]}}
