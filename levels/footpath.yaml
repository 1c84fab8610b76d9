title: Footpath
brief: The neighbours are coming to shelter with you. Lead them in, and keep the raiders off them.
mode: escort
tutorial: true
captives: 7
stars: [45, 15]
upgrades: false
newcomers: 0
gold: {start: 200, per_minute: 170, bounty: 5}
map: |
  T T T , 2 2 , T T T T
  T T , , , , , , T T T
  ~ ~ ~ ~ = ~ ~ ~ ~ ~ ~
  T , ^ . , . ^ , , , T
  , . , , , ^ , , , , ,
  1 , , , , , , , H , ,
  , , . . . . . , , , ,
  T T , , , , , , , T T
first_wave: 20
waves:
  - {villagers: 3, gates: [1], raiders: 2, cavalry: 100, spread: 6, gap: 36}
  - {villagers: 3, gates: [1], raiders: 2, cavalry: 0, spread: 12, gap: 36}
  - {villagers: 4, gates: [1], raiders: 4, cavalry: 50, spread: 16, gap: 90}
