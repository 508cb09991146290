"""The co-writing baselines that need no pretrained model."""

from give_agents.cowrite.keywords import Keywords
from give_agents.cowrite.ngram import Ngram

__all__ = ["Keywords", "Ngram"]
