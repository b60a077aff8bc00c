name: Own cards
description: The classic game with two cards whose mods are files beside this one.
extends: classic
cards:
  - { rank: tnt, wild: true, count: 2, points: 50, mod: ./everyone-draws.rhai }
  - { rank: trader, count: 1, points: 20, mod: ./trader.rhai }
