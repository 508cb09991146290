# Choices only: the system under evaluation sees these answers, so none may identify a person.
id: demographics
title: About you
introduction: Five quick questions. They help us to see for whom the instructions work well.
items:
  - id: age
    kind: single
    text: How old are you?
    choices: [Under 18, 18–24, 25–34, 35–44, 45–54, 55–64, 65 or older, Prefer not to say]
  - id: gender
    kind: single
    text: What is your gender?
    choices: [Woman, Man, Non-binary or another gender, Prefer not to say]
  - id: english
    kind: single
    text: How good is your English?
    choices: [Beginner, Intermediate, Advanced, Native or equally good, Prefer not to say]
  - id: gaming
    kind: single
    text: How often do you play computer games in which you walk through a 3D world?
    choices: [Never, A few times a year, Most months, Most weeks, Most days, Prefer not to say]
  - id: colour_vision
    kind: single
    text: Do you find some colours hard to tell apart, such as red and green?
    choices: ["No", "Yes", I am not sure, Prefer not to say]
