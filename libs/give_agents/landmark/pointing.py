"""What `landmark` points at, where the study allows. Its words stay the same."""

from give import Pose
from give.geometry import pose_at
from give_agents.landmark.choice import Use, Walk
from give_agents.landmark.routes import Routes


def arrow_for(asked: Walk | Use, routes: Routes) -> Pose | None:
    """An arrow where a walk ends. It shows the way on from there, and so never points at an armed tile.

    A turn on the spot or a step back gets none, since the player could not see it.
    """
    if isinstance(asked, Use) or asked.leg.steps <= 0:
        return None
    end = asked.leg.walk()[-1].turned(asked.leg.last_turn)
    if end != routes.goal and not asked.leg.last_turn:
        end = end.turned(routes.leg(end).turn)
    return pose_at(*end)
