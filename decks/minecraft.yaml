name: UNO Minecraft
description: >
  The classic game with four Creepers, which explode {if creeper.trigger is draw: when they are drawn | as
  their rule says}.
extends: classic
cards:
  - { rank: creeper, wild: true, count: 4, points: 50, mod: creeper }
