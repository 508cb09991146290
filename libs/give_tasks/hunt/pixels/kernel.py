"""Draws upright boxes, column by column, with a depth buffer. Numba compiles it on first use."""

import math

import numpy as np
from numba import njit
from numpy.typing import NDArray

from give_tasks.hunt.camera import EYE_HEIGHT, FRAME_BOTTOM, FRAME_RIGHT, FRAME_TOP, WALL_HEIGHT

Floats = NDArray[np.float32]

PLAIN, TRIANGLE, CIRCLE, SQUARE, STAR, PLUS, DIAMOND, CROSS = range(8)
"""The mark on a box's faces. A flat box has it on top, pointing north, east, south or west by its `turns`."""
BOX_COLUMNS = 14
"""West, east, south, north, bottom, top; the colour; the mark, its colour and its turns."""
_NEAREST = 0.02


@njit(cache=True, inline="always")
def _is_marked(mark: int, u: float, v: float) -> bool:
    """Whether a point of a face, from -1 to 1 each way, lies on its mark."""
    a, b = abs(u), abs(v)
    if mark == TRIANGLE:
        return v > -0.5 and a < (0.62 - v) * 0.56
    if mark == CIRCLE:
        return a * a + b * b < 0.3
    if mark == SQUARE:
        return max(a, b) < 0.46
    if mark == STAR:
        return math.hypot(u, v) < 0.45 + 0.2 * math.cos(5 * math.atan2(u, v))
    if mark == PLUS:
        return max(a, b) < 0.58 and min(a, b) < 0.17
    if mark == DIAMOND:
        return a / 0.5 + b / 0.67 < 1
    return mark == CROSS and max(a, b) < 0.5 and abs(a - b) < 0.16


@njit(cache=True, inline="always")
def _span(low: float, high: float, start: float, step: float) -> tuple[float, float]:
    one, other = (low - start) / step, (high - start) / step
    return min(one, other), max(one, other)


@njit(cache=True)
def paint(
    frame: NDArray[np.uint8], boxes: Floats, floors: Floats, x: float, y: float, heading: float
) -> NDArray[np.int32]:
    """Draw into `frame`, and return which box each pixel shows, or -1. `floors` has each tile's colour."""
    height, width = frame.shape[0], frame.shape[1]
    sin, cos = math.sin(heading), math.cos(heading)
    rights = (2 * (np.arange(width) + 0.5) / width - 1) * FRAME_RIGHT
    ups = FRAME_TOP - (np.arange(height) + 0.5) / height * (FRAME_TOP - FRAME_BOTTOM)
    rows_per_slope = height / (FRAME_TOP - FRAME_BOTTOM)
    depths = np.empty((width, height), np.float32)
    owners = np.full((width, height), -1, np.int32)
    for row in range(height):
        depths[:, row] = ((WALL_HEIGHT if ups[row] > 0 else 0.0) - EYE_HEIGHT) / (ups[row] + 1e-9)

    for number in range(len(boxes)):
        box = boxes[number]
        first, last, behind = 1e9, -1e9, 0
        for corner in range(4):
            dx, dy = box[corner // 2] - x, box[2 + corner % 2] - y
            right, ahead = dx * cos - dy * sin, dx * sin + dy * cos
            behind += ahead < _NEAREST
            column = (right / max(ahead, 1e-4) / FRAME_RIGHT + 1) * width / 2
            first, last = min(first, column), max(last, column)
        if behind == 4:
            continue
        for column in range(int(max(first - 1, 0)), int(min(last + 1, width))):
            dx, dy = sin + rights[column] * cos + 1e-9, cos - rights[column] * sin + 1e-9
            (x_in, x_out), (y_in, y_out) = _span(box[0], box[1], x, dx), _span(box[2], box[3], y, dy)
            near, far = max(x_in, y_in, _NEAREST), min(x_out, y_out)
            if far < near:
                continue
            bottom, top = box[4] - EYE_HEIGHT, box[5] - EYE_HEIGHT
            highest, lowest = max(top / near, top / far), min(bottom / near, bottom / far)
            start = max(math.ceil((FRAME_TOP - highest) * rows_per_slope - 0.5), 0)
            for row in range(start, min(math.floor((FRAME_TOP - lowest) * rows_per_slope - 0.5) + 1, height)):
                z = ups[row] * near
                depth = near if bottom <= z <= top else (top if z > top else bottom) / (ups[row] + 1e-9)
                if depth < depths[column, row]:
                    depths[column, row], owners[column, row] = depth, number

    for column in range(width):
        dx, dy = sin + rights[column] * cos, cos - rights[column] * sin
        for row in range(height):
            depth, number = depths[column, row], owners[column, row]
            at_x, at_y, at_z = x + dx * depth, y + dy * depth, EYE_HEIGHT + ups[row] * depth
            if number >= 0:
                box = boxes[number]
                u = 2 * (at_x - box[0]) / (box[1] - box[0]) - 1
                v = 2 * (at_y - box[2]) / (box[3] - box[2]) - 1
                w = 2 * (at_z - box[4]) / (box[5] - box[4]) - 1
                is_level = abs(w) > 0.999
                faces_east_or_west = not is_level and abs(u) > abs(v)
                light, source = 1.0 if is_level else 0.85 if faces_east_or_west else 0.95, 6
                if box[9]:
                    if not is_level:
                        u, v = v if faces_east_or_west else u, w
                    for _ in range(int(box[13])):
                        u, v = -v, u
                    source = 10 if _is_marked(int(box[9]), u, v) else 6
                red, green, blue = box[source], box[source + 1], box[source + 2]
            elif ups[row] > 0:
                light, red, green, blue = 0.85, 244.0, 232.0, 208.0
            else:
                tile = floors[min(max(int(at_x + 0.5), 0), len(floors) - 1)]
                colour = tile[min(max(int(at_y + 0.5), 0), len(tile) - 1)]
                is_joint = max(abs(at_x - round(at_x)), abs(at_y - round(at_y))) > 0.48
                light, red, green, blue = 0.7 if is_joint else 0.9, colour[0], colour[1], colour[2]
            frame[row, column, 0] = red * light
            frame[row, column, 1] = green * light
            frame[row, column, 2] = blue * light
    return owners
