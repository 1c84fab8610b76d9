version: 1
task: siege
level: meadow
difficulty: recruits
brains:
  memas-e: memas-e
  memas-c: memas-c
minutes: 2.5
seed: 7
