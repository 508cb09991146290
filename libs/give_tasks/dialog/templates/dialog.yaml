# One chat with one system, rated from 1 to 5.
id: dialog
title: Chat with a computer
task: dialog
introduction: |
  You will have a short chat with a computer, and then tell us how it went. It takes about five minutes.
consent: >-
  We record what you write or say and what you answer, and use it for research. Please give no personal details
  in the chat. You can withdraw at any time, and your data is then erased.
instructions: Chat as you would with a person. After three turns you may finish whenever you like.
systems: [reflective]
assignment:
  quota: 50
