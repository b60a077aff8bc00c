name: Storm
extends: minecraft
hand_size: 5
cards:
  - { rank: creeper, count: 8 }
mods: [stacking]
options:
  creeper: { extra: 2 }
