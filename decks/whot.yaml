name: Whot
description: >
  The Nigerian game, on cards in five uneven suits. Stars count double, and the draw pile is called the
  market.
colors: [circle, triangle, cross, square, star]
hand_size: 6
target: 100
cards:
  - { rank: 1, mod: play-again, title: Hold On }
  - { rank: 2, mod: draw-two, title: "Pick {cards as title}" }
  - { ranks: [3, 7] }
  - { rank: 4, colors: [circle, triangle, star] }
  - { rank: 5, mod: draw-two, options: { draw-two: { cards: 3 } }, title: "Pick {cards as title}" }
  - { rank: 8, colors: [circle, triangle, star], mod: skip, title: Suspension }
  - { ranks: [10, 11, 13], colors: [circle, triangle, cross, square] }
  - { rank: 12, colors: [circle, triangle] }
  - { rank: 14, colors: [circle, triangle, cross, square], mod: general-market, title: General Market }
  - { rank: whot, wild: true, count: 5, points: 20, alias: "20" }
  - { rank: 1, color: star, points: 2 }
  - { rank: 2, color: star, points: 4 }
  - { rank: 3, color: star, points: 6 }
  - { rank: 4, color: star, points: 8 }
  - { rank: 5, color: star, points: 10 }
  - { rank: 7, color: star, points: 14 }
  - { rank: 8, color: star, points: 16 }
mods: [stacking, draw-ends-turn, count-hands, low-score, uno-call, opening-action]
options:
  opening-action: { rule: put-back }
  uno-call: { word: last-card }
