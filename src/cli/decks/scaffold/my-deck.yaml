# Play it with `wildcraft my-deck`. `wildcraft list` shows the mods that you can add.
name: My deck
extends: minecraft
cards:
  - { rank: anvil, wild: true, count: 4, points: 50, mod: anvil }
mods: []            # house rules for every card, such as [stacking, jump-in]
options:
  anvil: { weight: 2 }
