extends: classic
hand_sise: 5
