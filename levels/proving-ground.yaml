title: Proving Ground
brief: Where warbands are trained. Every kind of raider comes from every side, and every piece is on offer.
intruders: 200
towers: [arrow, stone, fire, hive, palisade, decoy, trap, archers]
rules: {sales_per_wave: 3}
gold: {start: 700, per_minute: 70, bounty: 1}
map: |
  T , 1 1 1 , ~ , 2 2 T
  , , . . . . - . . , ,
  4 . . . . . ~ ~ . . 5
  4 . . . . . . ~ = ~ ~
  4 . . . , , , . . . ,
  , ^ . . , H , . . . 6
  , . . . , , , . . . 6
  7 . . . . . . . ^ . ,
  7 . . # # . . . . . ,
  , , . . . . . . . , ,
  T , , 3 3 3 , 8 8 , T
first_wave: 8
waves:
  - &riders {raiders: 28, gap: 20, mix: {cavalry: 50, infantry: 50}}
  - &engines {raiders: 28, gap: 20, mix: {wader: 35, sapper: 35, shieldbearer: 30}}
  - &host {raiders: 30, gap: 20, sides: 3, mix: {cavalry: 25, infantry: 25, wader: 20, sapper: 15, shieldbearer: 15}}
  - *riders
  - *engines
  - *host
  - *riders
  - *engines
  - *host
  - *riders
  - *engines
  - *host
  - *riders
  - *engines
  - *host
  - *riders
  - *engines
  - *host
  - *riders
