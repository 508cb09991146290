# German speakers are screened in. Each plays two systems, in counterbalanced order, and rates each.
# The German here is model-written. Try it with: give study rehearse examples/german-study.yaml
id: zwei-lotsen
title: Finden Sie den Pokal
language: de
introduction: |
  Ein Computer führt Sie mit schriftlichen Anweisungen durch eine kleine 3D-Welt.
  Sie spielen **zwei Spiele** und beantworten nach jedem ein paar Fragen.

  Das dauert etwa 15 Minuten. Sie können jederzeit aufhören.
consent: |
  Wir speichern Ihre Spielzüge und Antworten und verwenden sie für die Forschung.
  Sie können Ihre Teilnahme jederzeit widerrufen. Dann löschen wir Ihre Daten.

systems: [landmark, stepwise]
worlds: [classic, gallery]
hunt: {games_each: 2}

before:
  - id: screening
    title: Ihre Sprache
    items:
      - id: german
        kind: single
        text: Wie gut sprechen Sie Deutsch?
        choices: [Als Muttersprache, Fließend, Ein wenig, Gar nicht]
    screen_out: {item: german, any_of: [Ein wenig, Gar nicht]}
between: [hunt-ratings]
after:
  - id: comparison
    title: Zum Schluss
    items:
      - id: remarks
        kind: text
        text: Worin haben sich die Anweisungen der beiden Spiele unterschieden?
        required: false

recruitment:
  hourly_rate: 12
  screen_out_payment: 0.2
