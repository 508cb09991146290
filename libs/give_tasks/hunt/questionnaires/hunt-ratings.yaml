# An answer is the position of its label, from 1.
id: hunt-ratings
title: How was your guide?
introduction: >-
  These questions are about the game that you have just played, and not about the practice room.
  We are testing the guide, not you, so please be frank.
items:
  - id: difficulty
    kind: likert
    better: lower
    text: How easy or hard was the game?
    labels: [Very easy, Easy, Neither, Hard, Very hard]
  - id: goal_clarity
    kind: likert
    better: higher
    text: I knew what I was trying to achieve.
  - id: instruction_clarity
    kind: likert
    better: higher
    text: I understood what each instruction wanted me to do.
  - id: helpfulness
    kind: likert
    better: higher
    text: The guide helped me when I was unsure or went wrong.
  - id: information
    kind: likert
    better: middle
    text: How much did the guide tell you?
    labels: [Far too little, Too little, About right, Too much, Far too much]
  - id: wording
    kind: likert
    better: higher
    text: The guide chose its words well.
  - id: references
    kind: likert
    better: higher
    text: I could tell which button or object the guide meant.
  - id: navigation
    kind: likert
    better: higher
    text: I could tell where the guide wanted me to go.
  - id: timing
    kind: likert
    better: middle
    text: When did the instructions usually arrive?
    labels: [Far too early, Too early, At the right time, Too late, Far too late]
  - id: friendliness
    kind: likert
    better: higher
    text: The guide was friendly.
  - id: play_again
    kind: likert
    better: higher
    text: I would like to play again with this guide.
  - id: overall
    kind: likert
    better: higher
    text: All in all, how good were the instructions?
    labels: [Very bad, Bad, Rather bad, Neither, Rather good, Good, Very good]
  - id: comments
    kind: text
    text: Is there anything else that you would like to tell us? Please do not give your name.
    required: false
