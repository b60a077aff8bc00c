name: Tiny with a wild
extends: ./tiny.yaml
cards:
  - { rank: wild, wild: true, count: 1, points: 50 }
