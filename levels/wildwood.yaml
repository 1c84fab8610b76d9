title: Wildwood
brief: They burst from the trees close by, one side at a time and all at once. Be quick, or pause.
intruders: 85
gold: {start: 400, per_minute: 70}
map: |
  T T , 1 1 , , T T
  T , , . . . , 2 T
  6 , . . . . . , 2
  6 . . , , , . . ,
  , . . , H , . . ,
  , . . , , , . . 3
  5 , . . . . . , 3
  T 5 , . . . , , T
  T T , , 4 4 , T T
waves:
  - {raiders: 14, repeat: 13, sides: 1, spread: 4, gap: 18}
