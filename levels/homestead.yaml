title: Homestead
brief: A few raiders have found the farm. Learn what kills whom, then spring your first ambush.
tutorial: true
intruders: 18
stars: [80, 60]
gold: {start: 450, per_minute: 110, bounty: 2}
upgrades: false
map: |
  T , 1 1 1 , T
  , . . . . . ,
  2 . , , , . ,
  2 . , H , . ~
  2 . , , , . ~
  , . . . . . ~
  T , , , ~ ~ ~
first_wave: 16
waves:
  - {raiders: 5, entries: [1], cavalry: 100, spread: 7, gap: 22}
  - {raiders: 5, entries: [2], cavalry: 0, spread: 8, gap: 26}
  - {raiders: 14, cavalry: 50, spread: 10, gap: 30}
