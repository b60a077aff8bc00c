name: Crazy Eights
description: The ancestor of the family, on playing cards. Eights are wild.
# Rulings: a turn has one draw. There is no call on the last card. On an eight turned up at the start, the
# dealer's left names the suit. The match goes to 200.
colors: [clubs, diamonds, hearts, spades]
hand_size: 5
target: 200
cards:
  - { rank: ace, points: 1, alias: a }
  - { ranks: [2, 3, 4, 5, 6, 7, 8, 9, 10] }
  - { rank: 8, wild: true, points: 50 }
  - { rank: jack, points: 10, alias: j }
  - { rank: queen, points: 10, alias: q }
  - { rank: king, points: 10, alias: k }
mods: [duel-hand]
