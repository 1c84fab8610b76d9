title: Glen
intruders: 20
newcomers: 4
gold: {start: 600, per_minute: 300}
map: |
  T , 1 1 1 , T
  , . . . . . ,
  2 . , , , ~ ~
  2 . , H , ~ ~
  2 . , , , . ,
  , . . ^ . . ,
  T , , , , , T
first_wave: 5
waves:
  - {raiders: 6, repeat: 3, gap: 16}
