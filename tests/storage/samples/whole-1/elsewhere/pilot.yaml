level: glen
brains: {memas-e: Wolves, memas-c: Bears}
seed: 7
