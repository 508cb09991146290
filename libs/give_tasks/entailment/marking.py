"""When a decision is right. No decision is always wrong."""

from give_schemas.entailment import Decision, Gold


def collapse(label: Gold) -> Gold:
    """The two-way label: a contradiction and an open question are both "not entailed"."""
    return "YES" if label == "YES" else "NOT_ENTAILED"


def right_two_way(gold: Gold, decision: Decision | None) -> bool:
    return decision is not None and collapse(decision) == collapse(gold)


def right(gold: Gold, decision: Decision | None) -> bool:
    """Mark a decision, as finely as the key allows."""
    return right_two_way(gold, decision) if gold == "NOT_ENTAILED" else decision == gold
