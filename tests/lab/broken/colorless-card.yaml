extends: classic
cards:
  - { rank: stone, colors: [], count: 2 }
