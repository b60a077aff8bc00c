name: Tiny
description: Six cards, so that the piles run out at once.
colors: [red]
hand_size: 2
cards:
  - { ranks: [1, 2, 3, 4, 5], count: 1 }
  - { rank: draw-two, count: 1, mod: draw-two }
