name: Thunder
extends: minecraft
cards:
  - rank: lightning
    wild: true
    count: 4
    does:
      - { who: others, draws: 3 }
    art: |
      .....yyyy.
      ....yyyy..
      ...yyyy...
      ..yyyyyyyy
      .yyyyyyyy.
      ....yyyy..
      ...yyyy...
      ..yyy.....
      .yy.......
