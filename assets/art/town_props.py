"""The town's trees, street furniture, vehicles and boats. What moves faces along +x."""
import numpy as np

from .isometric import Model
from .paint import Dice, chance
from .town_colors import (
    ASPHALT,
    AUTUMN,
    BLOSSOM,
    COPPER,
    CREAM,
    GLASS,
    LEAF,
    LIT_GLASS,
    OCHRE,
    PINE,
    PINK,
    RED,
    SHALLOW_RIPPLE,
    SKY,
    SLATE,
    STONE,
    SURF,
    TEAM,
    WHITE,
    WOOD,
    courses,
    foliage,
    planks,
    striped,
)


def tree(colors, size, seed):
    dice, model = Dice(seed), Model(12, 32)
    crown = size * 1.15 + 5
    leaves = foliage(colors, crown)
    model.cone(WOOD, (0, 0), (1.3, 0.8), (0, crown), 6)
    model.ball(leaves, (0, 0, crown), (size * 0.8, size * 0.8, size))
    for i in range(22):
        up, angle = 1 - i / 14, i * 2.4 + seed
        out = np.sqrt(1 - up * up) * size * dice.between(0.65, 0.9)
        center = out * np.cos(angle), out * np.sin(angle), crown + up * size * 0.9
        model.ball(leaves, center, size * dice.between(0.3, 0.45))
    return model


def pine(height):
    model = Model(10, 36)
    model.cone(WOOD, (0, 0), (1, 1), (0, 6), 6)
    for tier in range(5):
        foot = 4 + tier * height / 6.5
        model.cone(
            foliage(PINE, height * 0.4),
            (0, 0),
            (height * (5.6 - tier) / 24, 0.3),
            (foot, foot + height / 3),
            7 + tier % 2 * 2,
        )
    return model


def rocks(seed):
    dice, model = Dice(seed), Model(12, 12)
    for size in (4.5, 3, 2.5, 2):
        at = dice.between(-5, 5), dice.between(-5, 5)
        model.cone(
            STONE, at, (size, size * 0.5), (0, size * dice.between(0.9, 1.4)), dice.pick([5, 6, 7])
        )
    return model


def lamp():
    model = Model(4, 18)
    model.box(SLATE, (0, 0.6), (0, 0.4), (0, 12))
    model.box(lambda level, _: LIT_GLASS(level + 4), (-0.5, 1), (-0.5, 1), (11, 13))
    model.cone(SLATE, (0.3, 0.3), (1.3, 0.2), (13, 15), 4)
    return model


def fountain():
    def water(_, at):
        return SHALLOW_RIPPLE(np.floor(np.hypot(at.x, at.y) * 1.5 - at.z) % 8)

    model = Model(14, 20)
    model.cone(courses(STONE, 3, 3), (0, 0), (10.5, 10.5), (0, 3), 8)
    model.cone(water, (0, 0), (8.5, 8.5), (0, 3.1), 8)
    model.cone(WHITE, (0, 0), (1.2, 1.2), (3, 8))
    model.cone(WHITE, (0, 0), (1.2, 4.5), (7, 10))
    model.cone(water, (0, 0), (3.5, 3.5), (9.9, 10.1))
    model.cone(lambda _, at: SURF(np.floor(at.z) % 8), (0, 0), (1.3, 0.5), (10, 17))
    return model


def stall(colors):
    model = Model(10, 16)
    model.box(planks(WOOD), (-5, 5), (-3, 4), (0, 3))
    for x, goods in ((-3, AUTUMN), (0, LEAF), (3, RED)):
        model.ball(foliage(goods, 3), (x, 3, 3), 1.6)
    for x in (-5, 5):
        model.beam(WOOD, (x, 4, 0), (x, 4, 9), 0.8)
    model.box(striped(colors), (-6, 6), (-5, 5), (9, 13), (0, 1.4))
    return model


def parasol(colors):
    model = Model(8, 14)
    model.beam(WHITE, (0, 0, 0), (0, 0, 9), 0.8)
    model.box(striped(SKY), (1, 4), (0, 7), (0, 0.3))
    model.cone(
        lambda level, at: np.where(
            np.arctan2(at.y, at.x) // (np.pi / 4) % 2, colors(level), WHITE(level)
        ),
        (0, 0),
        (5, 0.3),
        (8, 11),
        8,
    )
    return model


def containers(seed):
    dice, model = Dice(seed), Model(13, 16)
    for y in (-9, -3, 3):
        for z in range(0, dice.pick([5, 10]), 5):
            x = dice.pick([-9, -7, -5])
            model.box(
                planks(dice.pick([RED, COPPER, OCHRE, SKY])), (x, x + 14), (y, y + 5), (z, z + 5)
            )
    return model


def pier():
    model = Model(14, 12)
    for x in (-8, 4):
        for y in (-4, 4):
            model.cone(WOOD, (x, y), (0.9, 0.9), (0, 9), 6)
    model.box(
        lambda level, at: WOOD(level - (at.x % 3 < 1) + 0.6 * (chance(at.x / 3) > 0.6) - 0.4),
        (-12, 12),
        (-4, 4),
        (5, 6.5),
    )
    return model


def girder(half):
    """One half of the side of a bowstring bridge, two tiles long, that runs along y."""
    model = Model(14, 20)
    places = np.linspace(-12, 12, 5)
    arch = [(0, y, 15 * (1 - ((y + 12 * half) / 24) ** 2)) for y in places]
    model.box(RED, (-0.5, 0.5), (-12, 12), (0, 2))
    for start, end in zip(arch, arch[1:]):
        model.beam(RED, start, end, 1.8)
        if end[2] > 1:
            model.beam(WHITE, (0, end[1], 1), end, 0.6)
    return model


def sheep():
    model = Model(6, 8)
    model.box(SLATE, (-1.5, 1.5), (-0.5, 0.5), (0, 2))
    model.ball(lambda level, _: WHITE(level + 1), (0, 0, 3), (2.8, 2, 2))
    model.ball(SLATE, (3, 0, 3.5), 1.1)
    return model


def person(step):
    model = Model(4, 10)
    for side in (-1, 1):
        model.beam(SLATE, (side * step, side * 0.5, 0), (0, side * 0.4, 3), 0.8)
    model.box(TEAM, (-0.7, 0.7), (-0.9, 0.9), (2.5, 5.5))
    model.ball(
        lambda level, at: np.where(at.z > 7.1, WOOD(level - 3), PINK(level + 1)), (0, 0, 6.7), 1.1
    )
    return model


def chassis(length, height):
    model = Model(11, 12)
    model.box(TEAM, (-length, length), (-2.6, 2.6), (1, height))
    for x in (2.5 - length, length - 2.5):
        for y in (-2.3, 2.3):
            model.ball(lambda level, _: ASPHALT(level - 2), (x, y, 1.2), (1.5, 0.7, 1.5))
    for y in ((-2.4, -1.2), (1.2, 2.4)):
        model.box(lambda level, _: LIT_GLASS(level + 6), (0, length + 0.1), y, (2, 3))
        model.box(RED, (-length - 0.1, 0), y, (2, 3))
    return model


def car():
    model = chassis(5.5, 3.4)
    model.box(
        lambda level, at: np.where(at.z > 5.7, TEAM(level + 0.6), GLASS(level)),
        (-4.2, 3),
        (-2.4, 2.4),
        (3.4, 5.8),
        (0.5, 0.15),
    )
    return model


def truck():
    model = chassis(7, 3.5)
    model.box(
        lambda level, at: np.where(at.z > 6.2, TEAM(level), GLASS(level)),
        (2.6, 6.4),
        (-2.5, 2.5),
        (3.5, 6.8),
        (0.2, 0),
    )
    model.box(
        lambda level, at: np.where(abs(at.z - 5.5) < 1, TEAM(level), WHITE(level + 0.5)),
        (-7, 2),
        (-2.8, 2.8),
        (3, 9),
    )
    return model


def bus():
    model = chassis(8.5, 4)
    model.box(
        lambda level, at: np.where(at.along % 3 < 0.8, TEAM(level), LIT_GLASS(level)),
        (-8.5, 8.5),
        (-2.6, 2.6),
        (4, 6.5),
    )
    model.box(TEAM, (-8.5, 8.5), (-2.6, 2.6), (6.5, 7.5))
    model.box(CREAM, (-7.5, 7.5), (-1.8, 1.8), (7.5, 8))
    return model


def hull(length, beam, height, reach_up):
    def paintwork(level, at):
        return np.select(
            [at.z > height - 0.01, at.z > height - 1],
            [WOOD(level + 0.5), WHITE(level + 1)],
            TEAM(level),
        )

    model = Model(int(length) + 3, reach_up)
    bow = [
        (slope, side, -0.4, slope * length * reach - 0.4 * height)
        for side in (-1, 1)
        for slope, reach in ((0.8, 1), (beam / length * 0.8, 1.5))
    ]
    model.box(paintwork, (-length, length), (-beam, beam), (0, height), cuts=bow)
    return model


def sailboat():
    model = hull(10, 3.5, 3, 30)
    model.beam(WOOD, (2, 0, 3), (2, 0, 28), 0.9)
    model.box(
        lambda level, at: np.where(abs(at.z - 11) < 1.5, TEAM(level + 1), WHITE(level + 1.6)),
        (-9, 1.5),
        (-0.4, 0.4),
        (6, 27),
        cuts=[(-2, 0, 1, 25)],
    )
    model.box(
        lambda level, _: WHITE(level + 1.3), (3, 10), (-0.4, 0.4), (5, 23), cuts=[(2.6, 0, 1, 31)]
    )
    return model


def trawler():
    model = hull(14, 5, 4, 22)
    model.box(WHITE, (-4, 4), (-3, 3), (4, 11))
    model.box(
        lambda level, at: np.where(at.along % 3 < 1, WHITE(level), LIT_GLASS(level)),
        (-1, 4.1),
        (-3.1, 3.1),
        (7.5, 10),
    )
    model.box(TEAM, (-4.5, 5), (-3.5, 3.5), (11, 12))
    model.cone(
        lambda level, at: np.where(at.z > 15.5, SLATE(level - 2), OCHRE(level)),
        (-2, 0),
        (1.4, 1.4),
        (12, 17),
    )
    model.box(planks(COPPER), (-12, -7), (-3, 2), (4, 7))
    model.beam(WOOD, (8, 0, 4), (8, 0, 17), 0.8)
    return model


def trees():
    kinds = [(LEAF, 7), (LEAF, 6), (LEAF, 8), (LEAF, 5), (PINE, 6.5), (AUTUMN, 6.5), (BLOSSOM, 6)]
    return [tree(colors, size, seed) for seed, (colors, size) in enumerate(kinds)]
