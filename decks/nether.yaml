name: Nether
description: UNO Minecraft with seven cards of our own.
extends: minecraft
mods: [tnt, shield, villager, chest, spyglass, totem, portal]
