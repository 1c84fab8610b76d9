title: Wildwood
brief: They come down narrow tracks in the drowned wood, all at once. No scout sees a trap, and a track that has bitten them is a track that they leave alone.
land: fens
intruders: 66
stars: [60, 30]
towers: [arrow, stone, palisade, archers, hive, trap]
gold: {start: 640, per_minute: 125}
map: |
  T 1 1 , T T , 2 2 , T T T
  T , , , T T , , , , T , T
  T T , . . T . . T , , , 3
  T T T . . . . . . . . , 3
  T T , . . . . . . . T T T
  T , . . . , , , . . ~ ~ ~
  6 , . T . , H , . . . - 4
  6 , . T . , , , . . ~ ~ ~
  T , , . . . . . . . T T T
  T T T T . . T . . , T T T
  T T T , , . T T , , T T T
  T T T 5 5 , , , , T T T T
first_wave: 40
waves:
  - {raiders: 11, repeat: 13, growth: 0.6, sides: 1, spread: 6, gap: 22, mix: {cavalry: [20, 50], infantry: [20, 50], wader: [15, 40]}}
  - {raiders: 20, spread: 5, gap: 60, mix: {cavalry: [20, 50], infantry: [20, 50], wader: [15, 40]}}
