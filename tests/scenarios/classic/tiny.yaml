name: Tiny
description: Eight cards, so that the piles run out at once.
colors: [red, blue]
hand_size: 2
cards:
  - { ranks: [1, 2, 3, 4], count: 1 }
