title: Raven Pass
brief: They climb the pass behind great shields that stop your arrows and stones. Ballistas break the bearers, and bees go round.
land: highlands
intruders: 105
stars: [60, 30]
captains: true
towers: [arrow, stone, palisade, archers, hive, decoy]
gold: {start: 440, per_minute: 68}
map: |
  ^ ^ ^ ^ ^ ^ ^ T ^ ^ ^ ^ ^ ^ ^ ^ ^
  1 , , ^ ^ , , , , . . ^ ^ . . ^ ^
  1 , , , , , , ^ . . . . . . . . ^
  , , , , ^ ^ ^ ^ ^ ^ . . . , , , ^
  2 , , , , , , . . . . ^ . , H , ^
  , , ^ , , ^ ^ ^ ^ . . . . , , , ^
  3 , , , , , T ^ ^ ^ ^ . . . . . ^
  3 , , ^ , , , , , . . . . ^ ^ ^ ^
  ^ ^ ^ ^ ^ ^ T , ^ ^ ^ ^ ^ ^ ^ ^ ^
first_wave: 40
waves:
  - {raiders: 26, repeat: 9, growth: 2, spread: 5, gap: 32, mix: {cavalry: [10, 35], infantry: [30, 55], shieldbearer: [25, 40]}}
  - {raiders: 50, sides: 3, spread: 6, gap: 90, mix: {cavalry: [10, 35], infantry: [30, 55], shieldbearer: [25, 40]}}
