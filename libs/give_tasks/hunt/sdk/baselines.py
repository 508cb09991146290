"""Translates for the baselines, which know only English.

A version is a hash of a system's source, so translating in the baselines' own files would change theirs,
and that of every class that derives from one.
"""

from give import System

PACKAGE = "give_agents."


def outgoing(system: System, text: str) -> str:
    """Put an instruction of a baseline, or of a class that derives from one, into the study's language."""
    language = system._give_episode.language
    if language == "en" or not any(base.__module__.startswith(PACKAGE) for base in type(system).__mro__):
        return text
    from give_agents.phrasebook import translate

    return translate(text, language)


def incoming(system: System, listener: object, text: str) -> str:
    """Put a player's question into English, if the method that gets it is a baseline's own."""
    language = system._give_episode.language
    if language == "en" or not str(getattr(listener, "__module__", "")).startswith(PACKAGE):
        return text
    from give_agents.phrasebook import in_english

    return in_english(text, language)
