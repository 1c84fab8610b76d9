title: River Crossing
brief: Two fords, and raiders on the far bank. Show them one ford, and take the other.
mode: escort
captives: 12
stars: [70, 40]
gold: {start: 340, per_minute: 70, bounty: 2}
map: |
  T , , , ~ , , , , 3 3
  1 , . . ~ . , , , , ,
  , . . . - . . . . . ,
  , , . . ~ . . , , , 5
  T , , ~ ~ . . , H , 5
  , , . . ~ . . , , , 5
  , . . . - . . . . . ,
  2 , . . ~ . , , , , ,
  T , , , ~ , , , , 4 4
first_wave: 20
waves:
  - {villagers: 5, gates: [1, 2], raiders: 4, repeat: 5, growth: 0.75, gap: 44}
  - {villagers: 5, gates: [1, 2], raiders: 8, gap: 90}
