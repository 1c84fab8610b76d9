title: Citadel
brief: The whole host, in ever larger waves, through the breaches of the old wall.
intruders: 135
newcomers: 30
gold: {start: 340, per_minute: 90}
map: |
  T , 1 1 1 1 1 1 1 , T
  , , , , , , , , , , ,
  4 , ^ . . ^ . . ^ , 2
  4 , . . . . . . . , 2
  4 , . . , , , . . , 2
  4 , ^ . , H , . ^ , 2
  4 , . . , , , . . , 2
  4 , . . . . . . . , 2
  4 , ^ . . ^ . . ^ , 2
  , , , , , , , , , , ,
  T , 3 3 3 3 3 3 3 , T
waves:
  - {raiders: 18, repeat: 8, growth: 2, gap: 28}
  - {raiders: 40, repeat: 3, sides: 3, spread: 10, gap: 34}
