version: 1
title: Glade
intruders: 500
newcomers: 4
gold: {start: 600, per_minute: 600}
map: |
  , 1 1 1 1 1 ,
  , . . . . . 2
  , . , , , . 2
  , . , H , . 2
  , . , , , . 2
  , . . . . . 2
  , , , , , , ,
first_wave: 3
waves:
  - {raiders: 8, repeat: 3, gap: 15}
