colors: [red]
cards:
  - { ranks: [1, 2, 3], count: 2 }
