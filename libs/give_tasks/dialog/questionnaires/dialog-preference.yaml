id: dialog-preference
title: Compare your partners
items:
  - id: preference
    kind: ab
    text: Which partner did you prefer?
  - id: why
    kind: text
    required: false
    text: Why?
