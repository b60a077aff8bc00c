name: House rules
description: UNO Minecraft with the four most popular house rules.
extends: minecraft
mods: [stacking, seven-zero, jump-in, draw-until-playable]
