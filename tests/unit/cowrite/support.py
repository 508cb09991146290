from give import CowriteSystem
from give.testing import play
from give_schemas.cowrite import CowriteConfig, Story

STORY = Story("boat", ("Ola lived by a lake.", "She knew a storm was coming.", "She tied up her boat."))
# The keywords come as: knew, storm, coming, was, she, a.
CONFIG = CowriteConfig(STORY, gap=1, keyword_order=(1, 3, 5, 4, 0, 2), rounds=10)


async def write(*drafts, config=CONFIG):
    """Play these drafts. The trial's `system.gaps` are what the system was given."""

    class Scripted(CowriteSystem):
        def __init__(self):
            self.gaps = []

        async def write(self, gap):
            self.gaps.append(gap)
            return drafts[min(gap.round, len(drafts)) - 1]

    return await play(Scripted, config)
