title: Three Fords
brief: The river can be crossed in three places. You cannot hold them all against both kinds.
intruders: 90
gold: {start: 280, per_minute: 70}
map: |
  T 1 1 1 , 2 2 2 T
  , , , , , , , , ,
  , , ~ . , . ~ , ,
  . , ~ ~ , ~ ~ , .
  , . . . . . . . ,
  , . . , , , . . ,
  , . . , H , . . ,
  , . . , , , . . ,
  T , , . . . , , T
waves:
  - {raiders: 16, repeat: 8, growth: 1}
