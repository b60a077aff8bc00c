name: No Mercy
description: A hard game, with huge penalties and little pity for a large hand.
# Rulings: a stacked card must match the top card or be wild. A player who could play may draw. An action card
# turned up at the start is shuffled back. A last Wild Reverse Draw Four wins, and hits the other player.
colors: [red, yellow, green, blue]
target: 1000
cards:
  - { ranks: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9], count: 2 }
  - { rank: draw-two, count: 3, alias: "+2", mod: draw-two }
  - { rank: skip, count: 3, mod: skip }
  - { rank: reverse, count: 3, mod: reverse }
  - { rank: discard-all, count: 3, mod: discard-all }
  - { rank: draw-four, count: 2, alias: "+4", mod: draw-two, options: { draw-two: { cards: 4 } } }
  - { rank: skip-everyone, count: 2, mod: skip, options: { skip: { players: 9 } }, art: skip-all }
  - { rank: wild-reverse-draw-four, wild: true, count: 8, mods: [reverse, wild-draw-four] }
  - { rank: wild-color-roulette, title: Wild Colour Roulette, wild: true, count: 8, mod: roulette }
  - { rank: wild-draw-six, wild: true, count: 4, alias: "+6", mod: wild-draw-four, options: { wild-draw-four: { cards: 6 } } }
  - { rank: wild-draw-ten, wild: true, count: 4, alias: "+10", mod: wild-draw-four, options: { wild-draw-four: { cards: 10 } } }
  - { rank: draw-four, title: "Draw {cards as title}", index: "+{cards}" }
  - { ranks: [wild-draw-six, wild-draw-ten], title: "Wild Draw {cards as title}", index: "+{cards}" }
  - { rank: wild-reverse-draw-four, title: "Wild Reverse Draw {cards as title}", index: "+{cards}" }
mods: [uno-call, stacking, seven-zero, mercy, draw-until-playable, opening-action]
options:
  wild-draw-four: { bluffing: free }
  stacking: { cross: up }
  mercy: { limit: 25, bounty: 250, cards: returned }
  draw-until-playable: { must_play: true }
  reverse: { backfires_with_two: true }
  opening-action: { rule: put-back }
