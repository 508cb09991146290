# Two instruction-giving systems in the three evaluation worlds.
id: hunt
title: Find the trophy
task: hunt
introduction: |
  A computer will guide you through a small 3D world, using written instructions.

  It takes about ten minutes. You may stop at any time.
consent: >-
  We record what you do in the game and what you answer, and use it for research. We do not record your name or
  your network address. You can withdraw at any time, and your data is then erased.
systems: [landmark, stepwise]
worlds: [classic, gallery, maze]
assignment:
  quota: 30
