version: 1
title: Glade
mode: escort
captives: 6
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
  - {raiders: 4, villagers: 3, gates: [1], repeat: 3, gap: 15}
