title: Steppe
brief: No river will stop the riders here, so bring your own walls. A palisade sends them the long way round, or holds them under your towers. The infantry are not far behind.
intruders: 57
stars: [60, 30]
towers: [arrow, stone, palisade]
gold: {start: 460, per_minute: 95}
map: |
  , , , , , , , , , , , , , , T
  1 , , , , , , . . . . . . , ,
  1 , , , ^ , . . . . . . . . ,
  , , , , , , . . . . , , , . T
  2 , , , , , . . . . , H , , T
  , , , , , , . . . . , , , . T
  3 , , , , ^ . . . . . . . . ,
  3 , , , , , , . . . . . . , ,
  , , , , , , , , , , , , , , T
first_wave: 40
waves:
  - {raiders: 16, repeat: 4, growth: 1, cavalry: [85, 100], gap: 22}
  - {raiders: 16, repeat: 2, cavalry: [0, 15], gap: 28}
  - {raiders: 22, repeat: 3, sides: 3, cavalry: [45, 75], gap: 28}
  - {raiders: 26, sides: 3, cavalry: [45, 75], gap: 70}
