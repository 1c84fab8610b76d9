title: Long Road
brief: Where hunters are trained. Party after party comes from either side, and every piece is on offer.
mode: escort
captives: 80
towers: [arrow, stone, palisade, decoy, trap]
rules: {sales_per_wave: 3}
gold: {start: 480, per_minute: 50, bounty: 0}
map: |
  T , 3 , , , , , , 4 , , T
  , , . . , . . . , . . , ,
  1 , . . . . . . . . . , 2
  , . . ^ . , , , . . . . ,
  , . . . . , H , . ~ ~ . ,
  , . . . . , , , . . . . ,
  5 , . . . . . . . . . , 6
  , , . . , . . . , . . , ,
  T , , 7 , , , , , , 8 , T
first_wave: 10
waves:
  - {villagers: 7, gates: [1, 2, 5, 6], raiders: 8, repeat: 17, gap: 22, spread: 5, cavalry: 50}
