title: Endless Siege
brief: The waves never stop growing. Your score is the number of raiders that you fell.
land: fens
endless: true
intruders: 100
newcomers: 80
gold: {start: 600, per_minute: 160, bounty: 2}
map: |
  , 1 1 1 1 1 1 1 ,
  4 . . . . . . . 2
  4 . . . . . . . 2
  4 . . , , , . . 2
  4 . . , H , . . 2
  4 . . , , , . . 2
  4 . . . . . . . 2
  4 . . . . . . . 2
  , 3 3 3 3 3 3 3 ,
waves:
  - {raiders: 8, repeat: 720, growth: 1.3, gap: 24}
