name: Hopscotch
extends: minecraft
how_to_play: |
  The youngest starts. Match the top card by colour or number, or draw a card.
  Whoever is out of cards hops round the table, and scores the other hands.
cards:
  - { rank: creeper, title: Puddle, text: "Splash! If you draw it, take {extra} more cards." }
