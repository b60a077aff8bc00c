name: Classic
description: The familiar game of colours, numbers and action cards.
colors: [red, yellow, green, blue]
hand_size: 7
target: 500
cards:
  - { rank: 0, count: 1 }
  - { ranks: [1, 2, 3, 4, 5, 6, 7, 8, 9], count: 2 }
  - { rank: skip, count: 2, points: 20, mod: skip }
  - { rank: reverse, count: 2, points: 20, mod: reverse }
  - { rank: draw-two, count: 2, points: 20, mod: draw-two, alias: "+2" }
  - { rank: wild, wild: true, count: 4, points: 50 }
  - { rank: wild-draw-four, wild: true, count: 4, points: 50, mod: wild-draw-four, alias: "+4" }
mods: [uno-call]
