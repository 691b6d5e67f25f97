"""Ships, built from bevelled plates that are mirrored top to bottom and lit from the upper left."""
import numpy as np

from .atlas import centered
from .bullets_colors import AMBER, COBALT, CRIMSON, CYAN, GOLD, GREEN, PINK, STEEL
from .paint import blur, chance, dither, grid, grow, outlined, paint, polygon, shift


class Hull:
    """Coordinates run from the middle of the ship; give only the half below the centre line."""

    def __init__(self, width, height):
        self.size = width, height
        x, y = grid(width, height)
        self.x, self.y = x - width // 2, y - height // 2
        self.first, self.count = np.zeros_like(x), np.ones_like(x)
        self.level = np.zeros(x.shape)

    def shape(self, *points):
        width, height = self.size
        half = polygon(width, height, [(x + width // 2, y + height // 2) for x, y in points])
        return half | half[::-1]

    def oval(self, x, y, half_width, half_height=None):
        return (
            np.hypot(
                (self.x - x) / (half_width + 0.4),
                (abs(self.y) - y) / ((half_height or half_width) + 0.4),
            )
            <= 1
        )

    def bar(self, left, right, y, half):
        return self.shape((left, y - half), (right, y - half), (right, y + half), (left, y + half))

    def coat(self, mask, ramp, level):
        for layer, value in (
            (self.first, ramp.first),
            (self.count, ramp.count),
            (self.level, level),
        ):
            paint(layer, mask, value)

    def plate(self, mask, ramp, level=4.0, bevel=3, seams=0, shadow=2):
        """Lays a plate over the others, with its shadow, and seams so many pixels apart."""
        self.level -= 1.2 * (shift(mask, shadow, shadow) | shift(mask, 1, 1)) * (shadow > 0)
        self.level -= 2.0 * grow(mask) * (shadow > 0)
        height = blur(np.sqrt(inset(mask, bevel) * bevel), 1)
        down, right = np.gradient(height)
        light = level + 1.1 * right + 1.7 * down - self.y / self.size[1] * 1.2
        light += 1.2 * ~shift(mask, 0, 1) - 0.8 * ~shift(mask, 0, -1)
        if seams:
            run = self.x + abs(self.y) // 2
            inner = inset(mask, 3) > 2
            light += inner * (0.7 * (run % seams == 1) - 1.5 * (run % seams == 0))
            light += inner * (chance(run // seams, abs(self.y) // seams) - 0.5) * 0.8
        self.coat(mask, ramp, dither(light, 0.25))

    def stripe(self, mask, ramp):
        """Repaints plates, and keeps their shading."""
        self.coat(mask & (self.first > 0), ramp, self.level)

    def lamp(self, mask, ramp):
        self.level -= 2.5 * grow(mask)
        self.coat(mask, ramp, 1.2 + inset(mask, 4))

    def frame(self):
        pixels = self.first + np.clip(np.round(self.level), 0, self.count - 1).astype(int)
        return centered(outlined(pixels, STEEL(0))).trimmed()


def inset(mask, limit):
    """How many pixels inside the mask each one lies."""
    distance = np.zeros(mask.shape)
    for _ in range(limit):
        distance += mask
        mask = ~grow(~mask)
    return distance


def player():
    hull = Hull(53, 41)
    hull.plate(hull.bar(-4, 10, 12, 0), STEEL, 5, 1, shadow=0)
    hull.plate(
        hull.shape((6, 3), (-4, 13), (-12, 17), (-16, 17), (-11, 9), (-13, 3)), STEEL, 5.2, 2
    )
    hull.stripe(hull.shape((-2, 11), (-14, 11), (-20, 19), (-8, 19)) & (abs(hull.y) > 12), CRIMSON)
    hull.stripe(hull.shape((1, 6), (-5, 12), (-8, 12), (-2, 6)), COBALT)
    hull.plate(hull.bar(-19, -12, 5, 1), STEEL, 3, 1)
    hull.plate(hull.oval(-7, 5, 9, 2), COBALT, 4, 2, shadow=1)
    hull.plate(
        hull.shape((23, 0), (14, 2), (4, 4), (-8, 3), (-15, 1), (-15, 0)), STEEL, 5.6, 3, shadow=1
    )
    hull.stripe(hull.x > 17, CRIMSON)
    hull.plate(hull.oval(6, 0, 5, 1), GOLD, 4.5, 2, shadow=1)
    return hull.frame()


def dart():
    hull = Hull(37, 33)
    hull.plate(hull.shape((-14, 10), (-3, 13), (9, 10), (13, 3), (2, 2), (0, 8)), CRIMSON, 4, 2)
    hull.stripe(hull.x < -7, GOLD)
    hull.plate(hull.shape((-11, 0), (-4, 4), (8, 4), (14, 0)), STEEL, 4.2, 3)
    hull.lamp(hull.oval(-1, 0, 2), AMBER)
    return hull.frame()


def beetle():
    hull = Hull(45, 41)
    hull.plate(hull.bar(-19, 0, 5, 1), STEEL, 4, 1)
    hull.plate(hull.oval(2, 0, 13, 10), STEEL, 3, 4, seams=5)
    hull.plate(
        hull.shape((-13, 11), (-4, 17), (9, 16), (18, 8), (14, 4), (4, 8), (-4, 8)), GOLD, 3.5, 3
    )
    hull.stripe(hull.shape((1, 7), (4, 7), (8, 18), (5, 18)), CRIMSON)
    hull.plate(hull.oval(-1, 0, 6), STEEL, 4.5, 3)
    hull.lamp(hull.oval(-1, 0, 3), GREEN)
    return hull.frame()


def wings(hull):
    for i in range(5):
        root, tip = np.array((30 - 3 * i, 24 + 5 * i)), np.array(
            (88 - 13 * i - 1.5 * i * i, 44 + 22 * i - 2.2 * i * i)
        )
        side = (tip - root)[::-1] * (-1, 1) / np.hypot(*(tip - root))
        waist = root + (tip - root) * 0.65
        blade = hull.shape(
            root + 3 * side, waist + 7 * side, tip, waist - 6 * side, root - 3 * side
        )
        hull.plate(blade, STEEL, 3.6, 4)
        hull.stripe(blade & (np.hypot(hull.x - tip[0], abs(hull.y) - tip[1]) < 15), CRIMSON)
        hull.lamp(hull.shape(waist, root + (tip - root) * 0.4), PINK)
    for y, tip in ((33, -52), (48, -38)):
        hull.plate(hull.bar(tip, 0, y, 2), STEEL, 4, 2, seams=5)
        hull.plate(hull.bar(tip - 2, tip + 3, y, 3), GOLD, 3.6, 2)
        hull.plate(hull.bar(tip + 18, 0, y, 4), STEEL, 3.2, 3, seams=4)
    hull.plate(
        hull.shape((-12, 15), (-14, 50), (-4, 64), (24, 58), (38, 36), (34, 15)),
        STEEL,
        2.6,
        3,
        seams=4,
    )
    hull.plate(
        hull.shape(
            (-72, 68),
            (-40, 80),
            (-8, 79),
            (18, 68),
            (34, 50),
            (36, 34),
            (22, 44),
            (6, 56),
            (-18, 64),
            (-44, 66),
        ),
        GOLD,
        3.6,
        3,
        shadow=3,
    )
    hull.plate(
        hull.shape(
            (-52, 72), (-30, 78), (-8, 76), (16, 66), (31, 49), (32, 41), (8, 58), (-18, 67)
        ),
        CRIMSON,
        3.8,
        4,
        seams=14,
        shadow=1,
    )
    hull.plate(hull.oval(4, 39, 15, 11), CRIMSON, 3.6, 7, shadow=3)
    hull.plate(hull.oval(2, 39, 6), GOLD, 3.6, 2)
    hull.lamp(hull.oval(2, 39, 3), CYAN)


def boss():
    hull = Hull(191, 211)
    for y, end in ((19, 62), (0, 74)):
        hull.plate(
            hull.shape((30, y - 5), (end, y - 7), (end, y + 7), (30, y + 5)), STEEL, 3.2, 5, seams=4
        )
        hull.plate(hull.bar(end - 3, end, y, 7), GOLD, 3.2, 2)
    wings(hull)
    hull.plate(hull.bar(-62, -20, 0, 3), STEEL, 3.5, 3, seams=4)
    hull.plate(
        hull.shape((-42, 0), (-36, 14), (-14, 25), (22, 26), (50, 13), (58, 0)),
        STEEL,
        3.4,
        6,
        seams=9,
        shadow=3,
    )
    for x in (42, 32, 22):
        hull.plate(
            hull.shape(
                (x + 16, 0), (x + 8, 11 + (42 - x) / 3), (x - 6, 14 + (42 - x) / 3), (x - 6, 0)
            ),
            CRIMSON,
            3.6,
            5,
        )
    jaw = hull.shape(
        (-88, 8),
        (-66, 20),
        (-40, 26),
        (-16, 22),
        (-22, 12),
        (-40, 9),
        (-48, 13),
        (-56, 8),
        (-62, 12),
    )
    hull.plate(jaw, STEEL, 5, 4, seams=16, shadow=3)
    hull.stripe(jaw & (hull.x < -66), GOLD)
    hull.lamp(hull.shape((-50, 18), (-34, 20), (-30, 17)), PINK)
    spikes = np.hypot(hull.x, hull.y) < 21 + 3 * (np.cos(np.arctan2(hull.y, hull.x) * 8) > 0.5)
    hull.plate(spikes, GOLD, 3.6, 3, shadow=3)
    hull.plate(hull.oval(0, 0, 16), STEEL, 1.6, 2, shadow=1)
    radius = np.hypot(hull.x, hull.y)
    hull.coat(radius < 12.5, PINK, dither(5.6 - np.hypot(hull.x + 2, hull.y + 2) / 2.7, 0.5))
    return hull.frame()
