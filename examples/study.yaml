# give study check examples/study.yaml
id: baselines
title: Find the trophy
introduction: |
  A computer will guide you through a small 3D world, using written instructions.

  It takes about ten minutes. You may stop at any time.

systems: [stepwise, landmark]
worlds: [classic]

limits:
  episode_seconds: 900

before: [demographics]
after:
  - hunt-ratings
  - id: guide
    title: About your guide
    items:
      - id: trust
        kind: likert
        text: I trusted the guide.
      - id: human
        kind: slider
        text: How much did the guide sound like a person?
        min_label: Not at all
        max_label: Entirely
      - id: lost
        kind: single
        text: Did you ever feel lost?
        choices: [Yes, No]
      - id: cues
        kind: multiple
        text: What helped you to find the right buttons?
        choices: [Colours, Shapes, Furniture, Left and right]
        required: false
      - id: advice
        kind: text
        text: What should the guide do differently?
        required: false
