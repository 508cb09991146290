# People judge stored items. Put your own file in place of `sample`.
id: rating
title: Rate short conversations
task: rating
introduction: |
  You will read some short conversations with a computer, and judge each one. It takes about five minutes.
consent: >-
  We record your answers and how long they took, and use them for research. You can withdraw at any time, and
  your data is then erased.
instructions: Judge only what the computer says.
rating:
  items: sample
  ratings_per_item: 3
  items_each: 6
  questions:
    - id: quality
      kind: likert
      text: How good were the computer's replies?
      labels: [Very poor, Poor, Fair, Good, Very good]
      better: higher
