name: UNO Minecraft
description: The classic game with four Creepers, which explode.
extends: classic
cards:
  - { rank: creeper, wild: true, count: 4, points: 50, mod: creeper }
