name: Garden
colors: [rose, moss, pond, sun]
shades: { moss: "#5b8c2a", pond: blue, sun: yellow }
shapes: { moss: club, pond: drop }
cards:
  - { ranks: [1, 2, 3, 4, 5, 6, 7, 8, 9], count: 2 }
  - { rank: wild, wild: true, count: 4 }
  - { rank: gnome, mod: draw-two, index: "+2", art: jack }
  - rank: snail
    mod: skip
    art: |
      x = #f3d9a4
      ..cccc...k.k
      .cCCCCc..x.x
      cCccccCc.xxx
      cCcCCcCc.xkx
      cCcCcCCc.xxx
      .cCcccc.xxx.
      xxxxxxxxxxx.
