name: UNO Minecraft with mobs
description: Enderman, Skeleton, Craft and Zombie join the Creeper.
extends: minecraft
cards:
  - { ranks: [skip, reverse, wild], count: 0 }
  - { rank: enderman, count: 2, points: 20, mod: enderman }
  - { rank: skeleton, count: 2, points: 20, mod: skeleton }
  - { rank: craft, wild: true, count: 4, points: 50 }
  - { rank: zombie, wild: true, count: 4, points: 50, mod: zombie }
  - rank: craft
    art: |
      ....y....o....
      .o..y...o..y..
      ..o.......y...
      .....oooo.....
      ssssssssssssss
      .swwwssssssssS
      ...sssssssssS.
      .....SsssS....
      .....SsssS....
      ....sssssss...
      ..nnnnnnnnnnn.
      ..nNnnNnnnNnn.
      ..NNNNNNNNNNN.
options:
  creeper: { trigger: play }
