title: Quarry
brief: In the hills they have built roofs on wheels. Sappers shrug off arrows and go through a palisade in moments, but wood burns.
land: highlands
intruders: 90
stars: [60, 30]
captains: true
towers: [arrow, stone, palisade, archers, trap, fire]
gold: {start: 440, per_minute: 70}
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
first_wave: 40
waves:
  - {raiders: 16, repeat: 2, mix: {infantry: 40, sapper: 60}, gap: 30}
  - {raiders: 26, repeat: 7, growth: 2, mix: {cavalry: [10, 35], infantry: [20, 45], sapper: [30, 50]}, gap: 30}
  - {raiders: 44, sides: 3, mix: {cavalry: [10, 35], infantry: [20, 45], sapper: [30, 50]}, gap: 80}
