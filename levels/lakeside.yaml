title: Lakeside
brief: The lake guards your back, but the shore is long, and a few always come the far way round.
intruders: 95
gold: {start: 340, per_minute: 80}
map: |
  T , 1 1 1 1 , 2 2 2 T
  3 , . . . . . . . , ,
  3 . . . . . . . . . ,
  3 . . . , , , . . . ,
  , . . . , H , . . . ,
  , . . . , , , . ~ . 4
  , , . . . . . ~ ~ , 4
  T , , ~ ~ , , , , , 4
  T ~ ~ ~ ~ ~ ~ ~ ~ T T
waves:
  - {raiders: 18, repeat: 9, growth: 0.5}
