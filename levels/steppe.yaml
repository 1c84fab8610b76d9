title: Steppe
brief: Riders, fast and many, from the open plain. Then, without a pause, the infantry catch up.
intruders: 105
gold: {start: 380, per_minute: 80}
map: |
  , 1 1 1 1 1 1 1 1 1 ,
  4 , . . . . . . . , 2
  4 , . . . . . . . , 2
  4 , . . , , , . . , 2
  4 , . . , H , . . , 2
  4 , . . , , , . . , 2
  4 , . . . . . . . , 2
  4 , . . . . . . . , 2
  , 3 3 3 3 3 3 3 3 3 ,
waves:
  - {raiders: 18, repeat: 4, cavalry: [90, 100], gap: 20}
  - {raiders: 18, repeat: 2, cavalry: [0, 10]}
  - {raiders: 24, repeat: 3}
