name: All Wild
description: >
  No colours and no numbers: any card goes on any card, so the game is in the timing.
# Rulings: a plain Wild scores 20 and every other card 50. The dealer is picked by lot. Nothing can be
# challenged. Skip Two never skips its own player. The target of a Targeted Draw Two keeps their turn.
cards:
  - { rank: wild, wild: true, count: 54, points: 20 }
  - { rank: reverse, wild: true, count: 14, mod: reverse }
  - { rank: skip, wild: true, count: 14, mod: skip }
  - { rank: draw-two, wild: true, count: 10, alias: "+2", mod: draw-two }
  - { rank: skip-two, wild: true, count: 6, mod: skip, options: { skip: { players: 2 } } }
  - { rank: draw-four, wild: true, count: 6, alias: "+4", mod: draw-two, options: { draw-two: { cards: 4 } } }
  - { rank: targeted-draw-two, wild: true, count: 4, mod: targeted-draw }
  - { rank: forced-swap, wild: true, count: 4, mod: zombie, art: swap }
  - { rank: draw-four, title: "Draw {cards as title}", index: "+{cards}" }
  - rank: skip-two
    title: Skip {players as title}
    index: »{players}
    art: |
      ...yyyyyyyy....
      ..yyyyyyyyyy...
      .yyy......yyy..
      yy.........yy..
      yy.......yyyyyy
      ..........yyyy.
      ...........yy..
      ..rr...bb......
      .rrrr.bbbb.....
      .rrrr.bbbb.....
      ..rr...bb......
      .RRRR.BBBB.....
mods: [uno-call, opening-action]
