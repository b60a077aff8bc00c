name: Nether
description: UNO Minecraft with seven cards of our own, each of which is one short mod.
extends: minecraft
mods: [tnt, shield, villager, chest, spyglass, totem, portal]
