level: meadow
minutes: 1
brains: {memas-e: Wolves, memas-c: Bears}
