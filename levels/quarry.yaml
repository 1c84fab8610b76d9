title: Quarry
brief: Rock leaves little room to build, and it is mostly armour that comes down the cuttings.
intruders: 110
gold: {start: 380, per_minute: 100}
map: |
  ^ 1 1 1 , , ^ ^ ^
  , , , , , , , , 2
  , , ^ . , . ^ , 2
  , , . , , , . , 2
  3 , , , H , , , 2
  3 , . , , , . , ,
  3 , ^ . , . ^ , ,
  3 , , , , , , , ,
  ^ ^ , , 4 4 4 , ^
waves:
  - {raiders: 18, repeat: 9, cavalry: [10, 45]}
