name: Back only
extends: classic
mods: [deflect]
options:
  deflect: { back: [reverse], onward: [] }
