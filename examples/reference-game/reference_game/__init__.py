"""A picture reference game: a director describes a picture, and a matcher picks it out."""

from give.tasks import Seat, TaskSpec

SPEC = TaskSpec(
    name="reference",
    title="Picture reference game",
    description="A director describes abstract pictures, again and again, and a matcher picks them out.",
    seats=(Seat("director"), Seat("matcher")),
    rules="reference_game.rules:ReferenceGame",
    summariser="reference_game.measures:ReferenceMeasures",
    baselines={"rows": "reference_game.systems:Rows", "random": "reference_game.systems:Random"},
    players={"counter": "reference_game.systems:Rows"},
    pages="reference_game:pages",
    texts={
        "director": "Describe the marked picture. Your partner has the same pictures in another order.",
        "matcher": "Your partner describes one picture. Ask if you are unsure, and then choose it.",
        "round": "Round {round} of {rounds}",
        "picture": "Picture {number}",
        "target": "Describe this",
        "right": "Round {round} was right.",
        "wrong": "Round {round} was wrong. It was this picture:",
        "you": "You",
        "partner": "Partner",
        "message": "Your message",
        "send": "Send",
    },
)
