"""Baseline systems and simulated players, built on the public SDK alone."""

BASELINES = {
    "stepwise": "give_agents.stepwise:Stepwise",
    "landmark": "give_agents.landmark:Landmark",
    "warmcold": "give_agents.warmcold:Warmcold",
    "wordgame": "give_agents.wordgame:Wordgame",
    "reflective": "give_agents.reflective:Reflective",
    "majority": "give_agents.entailment:Majority",
    "overlap": "give_agents.entailment:Overlap",
    "nli": "give_agents.pretrained.nli:Nli",
    "keywords": "give_agents.cowrite:Keywords",
    "ngram": "give_agents.cowrite:Ngram",
    "silent": "give_agents.language:Silent",
    "random": "give_agents.language:RandomWord",
    "associative": "give_agents.language:Associative",
    "seq2seq": "give_agents.pretrained.seq2seq:Seq2seq",
}
"""Each baseline's name, with the `module:Class` that it stands for."""

PLAYERS = {
    "careful": "give_agents.players:Careful",
    "noisy": "give_agents.players:Noisy",
}
"""Each simulated player's name, with its `module:Class`."""

SLOW = frozenset({"nli", "seq2seq"})
"""The baselines that run a pretrained model, and so take few episodes at once."""
