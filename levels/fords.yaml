title: Three Fords
brief: The river can be crossed in three places. Find out which each kind trusts, and meet it there.
intruders: 80
stars: [75, 50]
gold: {start: 540, per_minute: 60}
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
