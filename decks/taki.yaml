name: Taki
description: A Taki lets you play all your cards of its colour, and another card hits everyone else.
colors: [red, yellow, green, blue]
hand_size: 8
target: 1
cards:
  - { ranks: [1, 3, 4, 5, 6, 7, 8, 9], count: 2 }
  - { rank: stop, count: 2, mod: skip }
  - { rank: draw-two, count: 2, alias: "+2", mod: draw-two }
  - { rank: reverse, count: 2, mod: reverse }
  - { rank: plus, count: 2, mod: play-again }
  - { rank: taki, count: 2 }
  - { rank: change-color, title: Change Colour, wild: true, count: 4 }
  - { rank: super-taki, wild: true, count: 2, mod: keep-color }
  - rank: king
    art: king
    wild: true
    count: 2
    mods: [cancel-penalty, play-again]
    options: { play-again: { optional: true } }
  - { rank: plus-three, wild: true, count: 2, alias: "+3", mods: [plus-three, keep-color] }
  - { rank: breaker, wild: true, count: 2, mods: [plus-three, keep-color] }
  - { points: 1 }
  - rank: stop
    art: |
      ....CCCCCC....
      ...CCCCCCCC...
      ..CCCwCwCCCC..
      .CCwCwCwCwCCC.
      CCCwCwCwCwCCCC
      CCCwCwCwCwCCCC
      CCCwwwwwwwCwCC
      CCCwwwwwwwwwCC
      CCCwwwwwwwwCCC
      .CCwwwwwwwCCC.
      ..CCwwwwwCCC..
      ...CCCCCCCC...
      ....CCCCCC....
  - rank: taki
    art: |
      ..ss.ss........
      .ss.s..........
      ..kk....yyyyyy.
      ..kk.....cwwwc.
      ..kk..y..cwwwc.
      .ccccccccccccc.
      yccccccccccccc.
      yCCCCCCCCCCCCC.
      .kkkkkkkkkkkkkk
      ..sss..sss.sss.
      ..sks..sks.sks.
      ..sss..sss.sss.
  - rank: super-taki
    art: |
      ..........rrrr
      ........wwrrrr
      ......wwwwwrrr
      .....wwwbbwwrr
      ..rrwwwbbbbww.
      .rrrwwwbbbbww.
      rrrwwwwwbbww..
      ...wwwwwwwws..
      ..osswwwwws...
      .ooysswwwr....
      .oyyysssrr....
      .oyyyo.rrr....
      ooooo..rr.....
      oo.....r......
mods: [color-run, anything-follows, stacking, draw-ends-turn, uno-call, opening-action]
options:
  reverse: { skips_with_two: false }
  uno-call: { word: last-card, penalty: 4 }
  opening-action: { rule: put-back }
