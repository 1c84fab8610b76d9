title: Raven Pass
brief: They climb the pass behind great shields that stop your arrows and stones. Ballistas break the bearers, and bees go round.
land: highlands
intruders: 60
stars: [60, 30]
captains: true
towers: [arrow, stone, hive, palisade, decoy, archers]
gold: {start: 220, per_minute: 45}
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
waves:
  - {raiders: 16, repeat: 9, growth: 1, spread: 5, gap: 32, mix: {cavalry: [10, 35], infantry: [30, 55], shieldbearer: [25, 40]}}
  - {raiders: 30, sides: 3, spread: 6, gap: 90, mix: {cavalry: [10, 35], infantry: [30, 55], shieldbearer: [25, 40]}}
