name: Storm
description: A short game of UNO Minecraft in bad weather.
extends: minecraft
hand_size: 5
cards:
  - { rank: creeper, count: 8 }
mods: [lightning, stacking]
options:
  lightning: { cards: 2 }
