name: Switch
description: Playing cards, with special twos, eights, jacks, queens, kings and aces.
colors: [clubs, diamonds, hearts, spades]
target: 1
cards:
  - { rank: ace, alias: a, wild: true, colors: [clubs, diamonds, hearts, spades] }
  - { rank: 2, mod: draw-two }
  - { ranks: [3, 4, 5, 6, 7] }
  - { rank: 8, mod: skip }
  - { ranks: [9, 10] }
  - { rank: jack, alias: j }
  - rank: jack
    colors: [clubs, spades]
    mod: draw-two
    options: { draw-two: { cards: 5 } }
  - rank: jack
    colors: [diamonds, hearts]
    mod: cancel-penalty
    options: { cancel-penalty: { own_rank: true } }
  - { rank: queen, alias: q, mod: play-again }
  - { rank: king, alias: k, mod: reverse }
  - { points: 1 }
mods: [runs, stacking, clean-finish, uno-call, opening-action]
options:
  runs: { order: [ace, 2, 3, 4, 5, 6, 7, 8, 9, 10, jack, queen, king], add_up: [2, 8, jack] }
  reverse: { skips_with_two: false }
  uno-call: { word: last-card, penalty: 1 }
  opening-action: { rule: put-back }
