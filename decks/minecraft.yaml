name: UNO Minecraft
description: The classic game with four Creepers, which explode when they are drawn.
extends: classic
cards:
  - { rank: creeper, wild: true, count: 4, points: 50, mod: creeper }
