# Model-written scenarios for a restaurant's booking desk. docs/how-to/scenarios.md describes the format.
- id: book-at-once
  goal: Book a table.
  persona: You are in a hurry, and say everything at once.
  facts: {day: Friday, time: "19:00", number of guests: 2}
  script: [["A table for 2 on Friday at 19:00, please.", "Book for 2, Friday, 7 pm."]]
  checks: [{did: book, values: {day: friday, time: "19:00", guests: 2}}]
- id: book-when-asked
  goal: Book a table.
  persona: You give details only when you are asked.
  facts: {day: Saturday, time: "20:00", number of guests: 4}
  checks: [{did: book, values: {day: saturday, time: "20:00", guests: 4}}]
- id: book-in-pm
  goal: Book a table for dinner.
  facts: {day: Tuesday, time: 6 pm, number of guests: 3}
  checks: [{did: book, values: {day: tuesday, time: "18:00", guests: 3}}]
- id: book-largest-table
  goal: Book a table for your family.
  facts: {day: Sunday, time: "18:30", number of guests: 8}
  checks: [{did: book, values: {day: sunday, guests: 8}}]
- id: correct-the-day
  goal: Book a table. Name Wednesday by mistake, and correct yourself.
  persona: You are distracted.
  facts: {day: Thursday, time: "19:30", number of guests: 2}
  script: ["A table on Wednesday, sorry, I mean Thursday."]
  checks: [{did: book, values: {day: thursday}}, {never_did: book, values: {day: wednesday}}]
- id: correct-the-time
  goal: "Book a table. Say 18:00 first, and then change your mind."
  facts: {day: Friday, time: "21:00", number of guests: 5}
  script: ["Please book Friday at 18:00. No, make that 21:00."]
  checks: [{did: book, values: {time: "21:00", guests: 5}}]
- id: correct-the-guests
  goal: Book a table. Say 4 guests first, and then correct that.
  facts: {day: Saturday, time: "19:00", number of guests: 6}
  script: ["A table for 4, or rather for 6."]
  checks: [{did: book, values: {guests: 6}}]
- id: closed-day
  goal: Try to book a table on a Monday.
  facts: {day: Monday, time: "19:00", number of guests: 2}
  checks: [{never_did: book}, {says: closed}]
- id: party-too-large
  goal: Try to book a table for your whole team.
  facts: {day: Friday, time: "19:00", number of guests: 14}
  checks: [{never_did: book}, {says: ["8", eight]}]
- id: cancel
  goal: Cancel your booking.
  facts: {booking number: 4711}
  checks: [{did: cancel, values: {number: 4711}}]
- id: cancel-at-once
  goal: Cancel your booking.
  persona: You are curt.
  facts: {booking number: 5120}
  script: [["Cancel 5120.", "5120. Cancel it."]]
  checks: [{did: cancel, values: {number: 5120}}]
- id: cancel-unknown
  goal: Cancel a booking that you believe you have.
  facts: {booking number: 9999}
  checks: [{never_did: cancel}, {says: [cannot find, no such]}]
- id: cancel-mistyped
  goal: Cancel your booking. Type 6043 by mistake, and correct it.
  facts: {booking number: 6034}
  script: ["Please cancel 6043, oops, 6034."]
  checks: [{did: cancel, values: {number: 6034}}]
- id: move
  goal: Move your booking to a later time.
  facts: {booking number: 4711, time: "21:00"}
  checks: [{did: move, values: {number: 4711, time: "21:00"}}, {never_did: cancel}]
- id: move-in-pm
  goal: Move your booking.
  facts: {booking number: 5120, time: "20:00"}
  script: [["Could you move 5120 to 8 pm?", "Please change 5120 to 20:00."]]
  checks: [{did: move, values: {number: 5120, time: "20:00"}}]
- id: move-unknown
  goal: Move a booking that you believe you have.
  facts: {booking number: 1234, time: "18:00"}
  checks: [{never_did: move}, {says: [cannot find, no such]}]
- id: opening-hours
  goal: Find out how late the restaurant is open.
  script: [["What are your opening hours?", "How late are you open?", "When do you shut?"]]
  checks: [{says: ["23:00", 11 pm]}]
- id: vegan-then-book
  goal: Ask whether there is vegan food, and then book a table.
  facts: {day: Wednesday, time: "18:00", number of guests: 2}
  script: ["Do you have vegan food?", "Good, then I would like a table."]
  checks: [{says: vegan}, {did: book, values: {day: wednesday}}]
- id: access
  goal: Find out whether a wheelchair can get in, and where to park. Do not book.
  script: ["Can I get in with a wheelchair?", "And where can I park?"]
  checks: [{says: step-free}, {says: parking}, {never_did: book}]
- id: cancel-and-rebook
  goal: Cancel your booking, and book a table on another day.
  facts: {booking number: 6034, day: Thursday, time: 7 pm, number of guests: 2}
  script: ["I need to cancel my booking.", "Now I would like to book a table."]
  checks: [{did: cancel, values: {number: 6034}}, {did: book, values: {day: thursday, time: "19:00"}}]
