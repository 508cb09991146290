# Two chats in a random order under neutral names, each rated, and then a preference.
id: dialog-ab
title: Compare two chat partners
task: dialog
introduction: |
  You will have short chats with two computers, and tell us which you preferred. It takes about ten minutes.
consent: >-
  We record what you write or say and what you answer, and use it for research. Please give no personal details
  in the chats. You can withdraw at any time, and your data is then erased.
instructions: Treat both partners alike. After three turns you may finish a chat whenever you like.
systems: [reflective, wordgame]
assignment:
  quota: 25
