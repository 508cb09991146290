format: 2
id: pictures
title: Describe and find pictures
task: reference
introduction: >
  You will play a game of twelve short rounds with a partner, who may be a person or a program.
  One of you describes a picture in a chat, and the other picks it out.
settings: {pictures: 4, repetitions: 3}
# Two conditions: a person describes to a person, or to the system `rows`.
seats:
  director: person
  matcher: [person, rows]
assignment: {quota: 20}
