title: Three Fords
brief: Gold is short, and there are three ways over. Pause when a wave sets out, and ambush the ford that it picks. Once they fear that tower, sell it and ambush the next.
intruders: 42
stars: [60, 30]
gold: {start: 300, per_minute: 75}
map: |
  T T , 1 1 1 , , , 2 2 2 T
  T , , , , , , , , , , , ,
  , , , , , , ^ , , , , , ,
  ~ ~ , , . , , , . , , , ~
  ~ ~ - ~ ~ ~ - ~ ~ ~ - ~ ~
  T . , . ~ . , . ~ . , . T
  T , . , , , . , , , . , T
  T T , , , , , , , , , T T
  T T T , , , , , , , T T T
  T T T T , , H , , T T T T
  T T T T , , , , , T T T T
first_wave: 40
waves:
  - {raiders: 8, repeat: 2, growth: 2, sides: 1, gap: 28}
  - {raiders: 12, repeat: 5, growth: 2.5, gap: 30}
  - {raiders: 28, gap: 60}
