title: Homestead
brief: A few raiders have found the lane to the farm. Learn what kills whom, spring your first ambush, and see them learn from it.
tutorial: true
intruders: 10
stars: [60, 30]
gold: {start: 260, per_minute: 60, bounty: 2}
upgrades: false
newcomers: 0
map: |
  T T T T 1 , , , , , ^ T
  T T T T T T ^ ~ ~ , . T
  T , . . . , T ~ ~ , . T
  T , , , , , , ^ ^ , ^ T
  , , ~ ~ ~ , , . , , , T
  2 , ~ ~ ~ , , , , H , T
  , , , , , , , . , , , T
  T , . . . , , T T ~ ~ ~
first_wave: 16
waves:
  - {raiders: 6, entries: [1], cavalry: 100, spread: 10, gap: 32}
  - {raiders: 5, entries: [1], cavalry: 0, spread: 14, gap: 40}
  - {raiders: 9, entries: [2], cavalry: 100, spread: 4, gap: 40}
  - {raiders: 11, entries: [2], cavalry: 100, spread: 5, gap: 60}
