name: Party
description: >
  A deck for a large table, with a vote, a link between two players and a pile that grows as it goes round.
colors: [red, yellow, green, blue]
cards:
  - { ranks: [1, 2, 3, 4, 5, 6, 7, 8, 9], count: 4 }
  - { rank: skip, count: 4, mod: skip }
  - { rank: reverse, count: 4, mod: reverse }
  - { rank: draw-two, count: 4, alias: "+2", mod: draw-two }
  - { rank: point-taken, count: 2, mod: point-taken }
  - { rank: wild, wild: true, count: 8 }
  - { rank: wild-draw-four, wild: true, count: 8, alias: "+4", mod: wild-draw-four }
  - { rank: wild-drawn-together, wild: true, count: 4 }
  - { rank: wild-pile-up, wild: true, count: 4, mod: pile-up }
  - rank: wild-drawn-together
    art: |
      .rrrrrrr.......
      rrrrrrrrr......
      rr.....rr......
      rr...yyyyyyyyy.
      rr..yyyyyyyyyyy
      rr..yy.rr....yy
      rrrrrrrrr....yy
      .rrrrrrr.....yy
      ....yy.......yy
      ....yyyyyyyyyyy
      .....yyyyyyyyy.
mods: [drawn-together, speed-play, uno-call, opening-action]
options:
  opening-action: { rule: put-back }
