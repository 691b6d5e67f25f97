"""The town's buildings. Each stands on a square, so the depth of its centre sorts it."""
import numpy as np

from .isometric import Model
from .paint import Dice
from .town_colors import (
    BLOSSOM,
    BRICK,
    COPPER,
    CREAM,
    GLASS,
    LEAF,
    LIT_GLASS,
    OCHRE,
    PINK,
    RED,
    SKY,
    SLATE,
    STONE,
    WHITE,
    WOOD,
    banded,
    courses,
    foliage,
    planks,
    plaster,
    striped,
    timbered,
)

STOREY = 9
WALLS = [
    plaster(CREAM),
    plaster(WHITE),
    plaster(OCHRE),
    timbered,
    plaster(PINK),
    courses(BRICK, 3, 2, 0.5),
    plaster(SKY),
]
ROOFS = [RED, SLATE, RED, BRICK, RED, COPPER, WOOD, RED]


def fit(model, material, wall, along, z, depth=0.1):
    """Fixes something to a wall, given as its axis and its place on that axis."""
    axis, place = wall
    through = sorted((place * 0.9, place + np.sign(place) * depth))
    model.box(material, *((through, along) if axis == "x" else (along, through)), z)


def window(model, wall, middle, z, dice, height=4):
    glass = dice.pick([GLASS, LIT_GLASS, LIT_GLASS])
    span = middle - 1, middle + 2

    def pane(level, at):
        return glass(level * 0.6 + 1.6 * (at.z - z < 2) - (at.z - z > height - 1))

    fit(model, pane, wall, span, (z, z + height))
    flowers = dice.between(0, 1) < 0.2
    sill = foliage(dice.pick([RED, BLOSSOM, LEAF]), z) if flowers else WHITE
    fit(model, sill, wall, span, (z - 1, z), 1 if flowers else 0.2)


def facades(model, half, storeys, columns, dice):
    """Windows on every wall but the back one, and a door in front."""
    for storey in range(storeys):
        for wall in (("y", half[1]), ("x", half[0]), ("x", -half[0])):
            for middle in columns:
                if (storey, wall[0], middle) == (0, "y", columns[0]):
                    fit(model, WHITE, wall, (middle - 2, middle + 3), (0, 8))
                    door = dice.pick([WOOD, RED, COPPER, SLATE])
                    fit(
                        model,
                        lambda level, _, door=door: door(level - 1),
                        wall,
                        (middle - 1, middle + 2),
                        (0, 7),
                        0.2,
                    )
                else:
                    window(model, wall, middle, storey * STOREY + 3, dice)


def gable(model, wall, roof, x, y, z, lean=1.0, ridge="x"):
    """A pitched roof over walls that end at `z`."""
    half = np.ptp(y if ridge == "x" else x) / 2
    model.box(wall, x, y, (z, z + 99), (0, lean) if ridge == "x" else (lean, 0))
    tiles, peak = courses(roof, 2, 2, 0.7), z + half / lean
    x, y = (x[0] - 1, x[1] + 1), (y[0] - 1, y[1] + 1)
    middle = np.mean(y if ridge == "x" else x)
    for side in (-1, 1):
        slope = (0, side) if ridge == "x" else (side, 0)
        limit = side * middle + lean * peak
        cuts = [
            (*slope, lean, limit + 1.4),
            (-slope[0], -slope[1], -lean, -limit),
            (-slope[0], -slope[1], 0, -side * middle),
        ]
        model.box(tiles, x, y, (z - 1, peak + 2), cuts=cuts)
    cap = (middle - 0.5, middle + 0.5)
    model.box(roof, *((x, cap) if ridge == "x" else (cap, y)), (peak, peak + 1.4 / lean + 0.3))


def chimney(model, x, y, z):
    model.box(courses(BRICK, 2, 2, 0.4), (x, x + 2), (y, y + 3), (z - 9, z))
    model.box(STONE, (x - 0.5, x + 2.5), (y - 0.5, y + 3.5), (z, z + 1))
    model.box(
        lambda level, _: SLATE(level * 0), (x + 0.4, x + 1.6), (y + 0.5, y + 2.5), (z, z + 1.1)
    )


def dormer(model, roof, x, front, z, dice):
    model.box(WHITE, (x - 2, x + 3), (0, front), (z, z + 5))
    model.box(roof, (x - 3, x + 4), (0, front + 0.6), (z + 5, z + 9), (1.3, 0))
    window(model, ("y", front), x, z + 1, dice, 3)


def cottage(number):
    dice, model = Dice(number), Model(14, 36)
    wall, roof = WALLS[number % len(WALLS)], ROOFS[number % len(ROOFS)]
    top = STOREY + 1
    model.box(wall, (-8, 8), (-7, 7), (0, top))
    facades(model, (8, 7), 1, (-4, 3), dice)
    if number % 3 == 0:
        model.box(courses(roof, 2, 2, 0.7), (-9, 9), (-8, 8), (top, top + 9), (0.7, 0.9))
    elif number % 3 == 1:
        gable(model, wall, roof, (-8, 8), (-7, 7), top, 0.8)
        dormer(model, roof, 2, 6, top + 1, dice)
    else:
        gable(model, wall, roof, (-8, 8), (-7, 7), top, 0.9, "y")
        window(model, ("y", 7), -1, top + 2, dice, 3)
    chimney(model, -6, -3, top + 11)
    for x in (1, 4, 7):
        model.ball(foliage(dice.pick([LEAF, LEAF, BLOSSOM]), 1), (x, 9, 1), dice.between(1.6, 2.4))
    model.box(STONE, (-5, -2), (7, 12), (0, 0.3))
    return model


def town_house(number):
    dice, model = Dice(100 + number), Model(14, 48)
    wall, roof = WALLS[number % len(WALLS)], ROOFS[(number + 2) % len(ROOFS)]
    storeys = 3 if number % 5 == 0 else 2
    top = storeys * STOREY + 1
    model.box(wall, (-10, 10), (-9, 9), (0, top))
    model.box(WHITE, (-10.3, 10.3), (-9.3, 9.3), (STOREY, STOREY + 1))
    facades(model, (10, 9), storeys, (-6, -1, 5), dice)
    if number % 4 == 0:
        model.box(WHITE, (-11, 11), (-10, 10), (top, top + 1))
        model.box(courses(roof, 2, 2, 0.6), (-10, 10), (-9, 9), (top + 1, top + 7), (0.4, 0.4))
        model.box(roof, (-8, 8), (-7, 7), (top + 7, top + 10), (2, 2))
    else:
        gable(model, wall, roof, (-10, 10), (-9, 9), top, 0.95, "y" if number % 2 else "x")
    if number % 2:
        window(model, ("y", 9), -1, top + 2, dice)
    else:
        for x in (-5, 4):
            dormer(model, roof, x, 8.5, top + 1, dice)
    chimney(model, dice.pick([-7, 4]), -4, top + 12)
    if number % 3:
        fit(
            model,
            lambda level, at: LIT_GLASS(level + (at.along % 4 < 1)),
            ("y", 9),
            (-2, 8),
            (2, 7),
            0.3,
        )
        model.box(
            striped(dice.pick([RED, COPPER, SLATE, OCHRE])), (-3, 9), (5, 12.5), (7, 10), (0, 1.2)
        )
    return model


def clock(level, at):
    across, up = abs(at.along), at.z - 46.5
    hands = ((abs(at.along - 0.5) < 0.6) & (up > -1) & (up < 2.5)) | (
        (abs(up + 0.5) < 0.5) & (abs(at.along - 1.5) < 1)
    )
    face = np.where(hands, SLATE(0), WHITE(level + 2))
    return np.select(
        [np.hypot(across, up) < 3.3, np.hypot(across, up) < 4.3], [face, OCHRE(level)], BRICK(level)
    )


def town_hall():
    dice, model = Dice(7), Model(26, 80)
    wall = courses(BRICK, 3, 2, 0.5)
    model.box(wall, (-21, 21), (-15, 15), (0, 20))
    for z in (0, 9, 19):
        model.box(CREAM, (-21.4, 21.4), (-15.4, 15.4), (z, z + 1))
    for z in (3, 12):
        for x in (-17, -11, 10, 16):
            window(model, ("y", 15), x, z, dice, 5)
        for y in (-11, -4, 3, 10):
            window(model, ("x", 21), y, z, dice, 5)
    model.box(courses(COPPER, 2, 3, 0.6), (-22, 22), (-16, 16), (20, 31), (0.9, 0.9))
    for x in (-14, 13):
        dormer(model, COPPER, x, 14, 22, dice)
    model.box(wall, (-6, 6), (7, 19), (0, 41))
    for z in (12, 22, 32):
        window(model, ("y", 19), -1, z, dice, 5)
    fit(model, WOOD, ("y", 19), (-3, 3), (0, 8))
    model.box(
        lambda level, at: clock(level, at._replace(along=np.where(at.y > 18.99, at.x, at.y - 13))),
        (-6, 6),
        (7, 19),
        (41, 52),
    )
    for z in (9, 40, 52):
        model.box(CREAM, (-7, 7), (6, 20), (z, z + 1))
    model.box(courses(COPPER, 2, 3, 0.6), (-6.5, 6.5), (6.5, 19.5), (53, 70), (0.4, 0.4))
    model.beam(OCHRE, (0, 13, 66), (0, 13, 77))
    model.beam(RED, (0, 13, 75), (6, 13, 75), 0.6, 3)
    return model


def church():
    dice, model = Dice(3), Model(26, 84)
    wall = courses(STONE, 4, 3, 0.5)
    model.box(wall, (-12, 21), (-10, 10), (0, 19))
    gable(model, wall, SLATE, (-12, 21), (-10, 10), 19, 0.75)
    model.box(wall, (2, 14), (0, 17), (0, 14))
    gable(model, wall, SLATE, (2, 14), (0, 17), 14, 0.75, "y")
    fit(model, planks(WOOD), ("y", 17), (5, 11), (0, 9))
    window(model, ("y", 17), 7, 13, dice)
    for y in (-6, -1, 4):
        window(model, ("x", 21), y, 6, dice, 14 if y == -1 else 10)
    for x in (-4, 17):
        window(model, ("y", 10), x, 6, dice, 9)
    model.box(wall, (-21, -7), (1, 15), (0, 46))
    for z in (16, 32, 45):
        model.box(CREAM, (-22, -6), (0, 16), (z, z + 1))
    window(model, ("y", 15), -15, 20, dice, 7)
    window(model, ("y", 15), -15, 5, dice, 7)
    for place in (-17, -13):
        model.box(lambda level, _: SLATE(level - 2), (place, place + 2), (2, 15.1), (35, 42))
        model.box(
            lambda level, _: SLATE(level - 2), (-20, -6.9), (place + 22, place + 24), (35, 42)
        )
    model.cone(courses(SLATE, 2, 3, 0.6), (-14, 8), (6.5, 0), (46, 76), 8)
    for corner in ((-20, 14), (-8, 14), (-8, 2), (-20, 2)):
        model.cone(CREAM, corner, (1.5, 0.2), (46, 54), 4)
    model.ball(OCHRE, (-14, 8, 77), 1.4)
    return model


def barn(colors, roof):
    model = Model(14, 28)
    model.box(planks(colors), (-10, 10), (-10, 10), (0, 11))
    gable(model, planks(colors), roof, (-10, 10), (-10, 10), 11, 1.3)
    fit(model, WHITE, ("x", 10), (-5, 5), (0, 10))
    fit(model, planks(WOOD), ("x", 10), (-4, 4), (0, 9), 0.2)
    for x in (-6, -1, 5):
        window(model, ("y", 10), x, 5, Dice(x), 3)
    return model


def windmill(phase):
    model = Model(22, 56)
    model.cone(courses(STONE, 3, 2), (0, 0), (10, 10), (0, 3))
    model.cone(plaster(WHITE), (0, 0), (8.5, 5.5), (3, 28))
    model.cone(courses(RED, 2, 2), (0, 0), (7, 0.5), (28, 38))
    model.box(WOOD, (-2, 2), (0, 8.6), (3, 10))
    model.box(LIT_GLASS, (0, 7.2), (-1, 2), (16, 20))
    hub = np.array([0, 9, 29])
    model.beam(WOOD, (0, 0, 29), hub + (0, 1.5, 0), 2)
    for angle in (np.arange(4) + phase) * np.pi / 2:
        out, side = np.array([np.cos(angle), 0, np.sin(angle)]), np.array(
            [-np.sin(angle), 0, np.cos(angle)]
        )
        model.beam(WOOD, hub, hub + 21 * out, 1.3)
        model.beam(
            lambda level, _: CREAM(level + 1),
            hub + 6 * out + 2.5 * side,
            hub + 21 * out + 2.5 * side,
            0.5,
            5,
        )
    return model


def lighthouse():
    model = Model(14, 68)
    model.cone(courses(STONE, 3, 2), (0, 0), (9, 9), (0, 4))
    model.cone(banded(RED, 9), (0, 0), (7, 4), (4, 45))
    model.cone(SLATE, (0, 0), (5, 6.5), (45, 48))
    model.cone(lambda level, _: LIT_GLASS(level + 2), (0, 0), (3.2, 3.2), (48, 56))
    model.cone(RED, (0, 0), (4.8, 0.3), (56, 63))
    model.box(WOOD, (-2, 2), (0, 7.1), (4, 11))
    return model


def crane():
    model = Model(28, 52)
    for x in (-5, 5):
        for y in (-5, 5):
            model.beam(SLATE, (x, y, 0), (x / 2, y / 2, 15), 1.5)
    model.box(SLATE, (-4, 4), (-4, 4), (15, 17))
    model.box(OCHRE, (-7, 4), (-4, 4), (17, 25))
    model.box(LIT_GLASS, (0, 4.1), (-3, 4.1), (20, 24))
    model.beam(OCHRE, (2, 0, 21), (26, 0, 44), 2.2)
    model.beam(OCHRE, (-4, 0, 25), (-4, 0, 36), 1.5)
    model.beam(SLATE, (-4, 0, 36), (26, 0, 44), 0.7)
    model.beam(SLATE, (26, 0, 44), (26, 0, 22), 0.7)
    model.box(planks(WOOD), (23, 29), (-3, 3), (17, 22))
    return model
