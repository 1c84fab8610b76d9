title: Homestead
brief: A few raiders have found the lane to the farm. Learn what kills whom, spring your first ambush, and see them learn from it.
tutorial: true
intruders: 10
stars: [60, 30]
gold: {start: 260, per_minute: 60, bounty: 2}
upgrades: false
newcomers: 0
map: |
  T , . . . , T T T T T T T
  , , , , , , , T T T T T T
  , , ~ ~ ~ , , ^ T T T T T
  1 , ~ ~ ~ ~ , . . , , , T
  1 , , , , , , , , , H , T
  T , , . . . ^ ~ ~ , , , ~
  T T T T T T T ~ ~ ~ ~ ~ ~
first_wave: 16
waves:
  - {raiders: 4, cavalry: 100, spread: 8, gap: 30}
  - {raiders: 4, cavalry: 0, spread: 12, gap: 40}
  - {raiders: 12, cavalry: 100, spread: 10, gap: 40}
  - {raiders: 12, cavalry: 100, spread: 10, gap: 60}
