extends: minecraft
options:
  creeper: { exrta: 2 }
