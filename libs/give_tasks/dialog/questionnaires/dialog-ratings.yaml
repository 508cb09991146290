# An answer is the position of its label, from 1.
id: dialog-ratings
title: How was that chat?
introduction: These questions are about the chat that you have just had. We are testing the computer, not you.
items:
  - id: overall
    kind: likert
    better: higher
    text: Overall, how good was the chat?
    labels: [Very poor, Poor, Fair, Good, Very good]
  - id: understood
    kind: likert
    better: higher
    text: My partner understood what I said.
  - id: sensible
    kind: likert
    better: higher
    text: The replies made sense.
  - id: again
    kind: likert
    better: higher
    text: I would like to chat with this partner again.
  - id: chat_comments
    kind: text
    required: false
    text: What went well or badly in this chat?
