title: Crossroads
brief: Four roads, and raiders on all of them at once. Gold comes only from those you fell.
intruders: 115
gold: {start: 380, per_minute: 0, bounty: 5}
map: |
  1 1 , , ^ , , 2 2
  1 . . . , . . . 2
  , . . . . . . . ,
  , . . , , , . . ,
  ~ , . , H , . , ~
  , . . , , , . . ,
  , . . . . . . . ,
  4 . . . , . . . 3
  4 4 , , ^ , , 3 3
waves:
  - {raiders: 22, repeat: 9, sides: 4, gap: 28}
