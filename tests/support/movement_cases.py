"""Cases of free movement, with the rules' answers, that the browser's prediction must match.

After a change to the rules: python -m tests.support.movement_cases
"""

import math
import random
from pathlib import Path

import msgspec

from give_schemas import hunt
from give_tasks.hunt import body
from give_tasks.hunt.geometry import layout
from give_tasks.hunt.reach import within_reach
from give_tasks.hunt.worlds import load_world

FILE = Path(__file__).with_name("movement-cases.json")
CONSTANTS = ("SPEED", "TURN_RATE", "REPORT_SECONDS", "SLACK_SECONDS", "RADIUS", "STRIDE", "REACH")


def cases():
    """Each is `[x, y, heading, distance, shut, end x, end y, within reach]`: a push, and the reach before it.

    With `shut`, the tutorial's door is closed and its alarm tile armed.
    """
    scene, rng = load_world("tutorial").scene, random.Random(1)
    plan, rows = layout(scene), []
    for tile in sorted(plan.tiles):
        for _ in range(24 if tile[1] >= 2 else 6):
            shut, heading, push = rng.random() < 0.5, rng.randrange(360), rng.choice((0.08, 0.45, 1.95))
            doors, armed = ((), ("a1",)) if shut else (("d1",), ())
            anywhere = tile[0] + rng.uniform(-0.49, 0.49), tile[1] + rng.uniform(-0.49, 0.49)
            x, y = (round(at, 3) for at in body.settle(plan, doors, anywhere))
            procedure = math.radians(heading)
            *_, end = body.slide(plan, doors, (x, y), push * math.sin(procedure), push * math.cos(procedure))
            situation = hunt.Situation(hunt.Pose(x, y, heading), doors, armed, True, True, False)
            reach = [name for name in (*plan.buttons, hunt.TROPHY) if within_reach(plan, situation, name)]
            rows.append([x, y, heading, push, shut, *(round(at, 5) for at in end), " ".join(reach)])
    constants = {name: getattr(body, name) for name in CONSTANTS} | {"MAX_WAYPOINTS": hunt.MAX_WAYPOINTS}
    return {"constants": constants, "scene": scene, "cases": rows}


def text():
    return msgspec.json.encode(cases()).decode().replace('"],[', '"],\n[') + "\n"


if __name__ == "__main__":
    FILE.write_text(text())
