name: Mau-Mau
description: The German game, on playing cards from 7 to ace.
# Rulings: numbers score their face value, a queen 3, a king 4, an ace 11 and a jack 20. There is no call on
# the last card. The opening card has its effect. The match goes to 150. The deck seats up to six.
colors: [clubs, diamonds, hearts, spades]
hand_size: 5
target: 150
cards:
  - { rank: 7, mod: draw-two }
  - { rank: 8, mod: skip }
  - { ranks: [9, 10] }
  - { rank: jack, wild: true, colors: [clubs, diamonds, hearts, spades], points: 20, alias: j, mod: not-on-itself }
  - { rank: queen, points: 3, alias: q }
  - { rank: king, points: 4, alias: k }
  - { rank: ace, points: 11, alias: a }
mods: [stacking]
