name: Attack
description: >
  Nobody draws by hand: a launcher shoots out some cards or none.
colors: [red, yellow, green, blue]
cards:
  - { ranks: [1, 2, 3, 4, 5, 6, 7, 8, 9], count: 2 }
  - { rank: skip, count: 2, mod: skip }
  - { rank: reverse, count: 2, mod: reverse }
  - { rank: hit-two, count: 2, alias: "+2", mod: draw-two, title: "Hit {cards as title}", index: "+{cards}" }
  - { rank: discard-all, count: 1, points: 30, mod: discard-all }
  - { rank: trade-hands, count: 1, points: 30, mod: trade-hands }
  - { rank: wild, wild: true, count: 4 }
  - { rank: wild-all-hit, wild: true, count: 2, mod: all-hit }
  - { rank: wild-hit-fire, wild: true, count: 2, mod: hit-fire }
mods: [launcher, uno-call]
