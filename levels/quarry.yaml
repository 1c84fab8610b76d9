title: Quarry
brief: In the hills they have built roofs on wheels. Sappers shrug off arrows and go through a palisade in moments, but wood burns.
land: highlands
intruders: 54
stars: [60, 30]
captains: true
towers: [arrow, stone, fire, palisade, trap, archers]
gold: {start: 280, per_minute: 55}
map: |
  ^ ^ 1 1 , ^ ^ ^ ^ , 2 2 ^
  ^ , , , , , ^ ^ , , , , ^
  ^ , , ^ , , , , , , ^ , ,
  , , ^ ^ ^ . ^ ^ . ^ ^ , ,
  3 , , ^ . . . . . . ^ . ,
  3 , . . . . ^ . . . . . ^
  ^ , ^ ^ . . . . ^ . . ^ ^
  ^ , , ^ . , , , . . ^ ^ ^
  ^ ^ . . . , H , . ^ ^ ^ ^
  ^ ^ ^ ^ . , , , . ^ ^ ^ ^
waves:
  - {raiders: 10, repeat: 2, mix: {infantry: 40, sapper: 60}, gap: 30}
  - {raiders: 16, repeat: 7, growth: 1.2, mix: {cavalry: [10, 35], infantry: [20, 45], sapper: [30, 50]}, gap: 30}
  - {raiders: 26, sides: 3, mix: {cavalry: [10, 35], infantry: [20, 45], sapper: [30, 50]}, gap: 80}
