"""Gymnasium and PettingZoo environments, on the same rules as studies with people.

Importing this module registers the installed tasks' environments, such as `give/Hunt-v0`.
"""

try:
    import gymnasium
    import pettingzoo  # noqa: F401
except ImportError as error:
    raise ImportError(
        f"give.env needs {error.name}. Install the extra `train`: run `pip install '.[train]'` in the "
        "platform's folder, or `pip install 'give-platform[train] @ git+URL'`."
    ) from None

from collections.abc import Iterator
from typing import Any, NamedTuple

from give.env._seats import TaskEnv
from give.env._spaces import AnyText
from give.env._systems import Runner, Table
from give_plugins.registry import task_specs

__all__ = ["AnyText", "Runner", "Table", "TaskEnv", "Transition", "demonstrations"]

for _spec in task_specs().values():
    for _id, _entry_point in _spec.environments.items():
        gymnasium.register(_id, _entry_point)


class Transition(NamedTuple):
    observation: Any
    action: Any
    reward: float
    info: dict[str, Any]
    """As it came with the observation."""


def demonstrations(env: gymnasium.Env[Any, Any], episodes: int, seed: int = 0) -> Iterator[list[Transition]]:
    """Yield episodes that an environment's expert has played."""
    for number in range(episodes):
        (observation, info), steps, is_over = env.reset(seed=None if number else seed), [], False
        while not is_over:
            action = env.get_wrapper_attr("expert_action")()
            following, reward, terminated, truncated, news = env.step(action)
            steps.append(Transition(observation, action, float(reward), info))
            observation, info, is_over = following, news, terminated or truncated
        yield steps
