name: Flip
description: Cards with a light front and a dark back, and a Flip that turns the whole table over.
# Rulings: the seed pairs the faces. A card that comes to the top in a flip has no effect, but a wild gets its
# colour from the player who flipped. A Flip turned up at the start does nothing. Both wild draws can be
# challenged, and a wrong challenger draws 2 more.
colors: [red, yellow, green, blue]
cards:
  - { ranks: [1, 2, 3, 4, 5, 6, 7, 8, 9], count: 2 }
  - { rank: draw-one, count: 2, points: 10, alias: "+1", mod: draw-two, options: { draw-two: { cards: 1 } } }
  - { rank: skip, count: 2, points: 20, mod: skip }
  - { rank: reverse, count: 2, points: 20, mod: reverse }
  - { rank: flip, count: 2, points: 20, mod: flip-over }
  - { rank: wild, wild: true, count: 4, points: 40 }
  - { rank: draw-one, title: "Draw {cards as title}", index: "+{cards}" }
  - rank: wild-draw-two
    title: Wild Draw {cards as title}
    index: +{cards}
    wild: true
    count: 4
    points: 50
    alias: "+2"
    mod: wild-draw-four
    options: { wild-draw-four: { cards: 2 } }
back:
  colors: [pink, teal, orange, purple]
  cards:
    - { ranks: [1, 2, 3, 4, 5, 6, 7, 8, 9], count: 2 }
    - { rank: draw-five, count: 2, points: 20, alias: "+5", mod: draw-two, options: { draw-two: { cards: 5 } } }
    - { rank: draw-five, title: "Draw {cards as title}", index: "+{cards}" }
    - { rank: skip-everyone, count: 2, points: 30, mod: skip, options: { skip: { players: 9 } }, art: skip-all }
    - { rank: reverse, count: 2, points: 20, mod: reverse }
    - { rank: flip, count: 2, points: 20, mod: flip-over }
    - { rank: wild, wild: true, count: 4, points: 40 }
    - rank: wild-draw-color
      art: |
        ...........ttt
        ..........tttt
        .........sstt.
        ........nnss..
        ..wwwwwnnnww..
        .wwiiwnnnwwwww
        wwiiinnnwwooow
        wwwwnnnwwwooow
        wwwwnnwwwwwwww
        wpppwwwwww..ww
        wpppwtttwwwww.
        .wwwwtttww....
        ...wwwwww.....
      title: Wild Draw Colour
      wild: true
      count: 4
      points: 60
      mods: [wild-draw-four, draw-color]
      options: { wild-draw-four: { cards: 1 } }
mods: [uno-call]
