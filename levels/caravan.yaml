title: Caravan
brief: Six parties must cross the common to the house. You cannot cover the whole road, and the raiders will find the gaps.
mode: escort
land: highlands
captives: 15
stars: [60, 30]
upgrades: false
gold: {start: 280, per_minute: 55, bounty: 2}
map: |
  T , , , , , , , 3 3 T
  , , , , , , , , , , ,
  1 , , , , , . . . , 5
  , . . . . . . , , , 5
  , . . . . . . , H , 5
  , . . . . . . , , , 5
  2 , , , , , . . . , 5
  , , , , , , , , , , ,
  T , , , , , , , 4 4 T
first_wave: 20
waves:
  - {villagers: 5, gates: [1, 2], raiders: 4, repeat: 5, growth: 0.6, gap: 42, cavalry: [40, 60]}
  - {villagers: 5, gates: [1, 2], raiders: 7, gap: 90, cavalry: [40, 60]}
