version: 1
music_volume: 0.25
effects_volume: 0.8
full_screen: false
window_size:
- 1280
- 720
opponent: mystery
difficulty: warlords
