"""The atlas of `weft demo bullets`, with its bullets, explosions and instruments."""
import numpy as np

from . import bullets_ships as ships
from . import bullets_sky as sky
from .atlas import Atlas, Frame, centered
from .bullets_colors import (
    COBALT,
    CRIMSON,
    CYAN,
    EMBERS,
    FIRE,
    GOLD,
    GREEN,
    HUES,
    LIGHT,
    STEEL,
    palette,
)
from .paint import Dice, around, dither, grid, halo, noise, outlined, paint, shift, sketches


def bullet(ramp, distance):
    """A white heart in a coloured rim; `distance` is 1 on the rim."""
    return centered((distance < 1) * ramp(np.minimum(7.4 - 6.6 * distance, 5)))


def add_bullets(atlas):
    x, y = around(15, 15)
    radius, angle = np.hypot(x, y), np.arctan2(y, x)
    shapes = {
        "PELLET": radius / 2.6,
        "ORB": radius / 4.4,
        "PETAL": np.hypot(x / 6.6, y / (3.3 - 0.16 * x)),
        "STAR": radius / (5.2 + 1.7 * np.cos(5 * angle)),
    }
    for name, distance in shapes.items():
        atlas.add(name, *(bullet(ramp, distance).trimmed() for ramp in HUES))
    inks = [{"-": ramp(0), "o": ramp(1), "#": ramp(2)} for ramp in EMBERS]
    atlas.add("MOTE", *(centered(*sketches("mote", ink)) for ink in inks))
    x, y = around(25, 5)
    atlas.add("SHOT", bullet(CYAN, np.hypot((x - 6) / np.where(x > 6, 6, 19), y / 2.4)))


def explosion(age):
    """Puffs that fly apart, cool from white to smoke, and thin away as `age` runs to 1."""
    dice, (x, y) = Dice(4), around(64, 64)
    picture = np.zeros(x.shape, int)
    for puff in range(16):
        out = (1 - puff / 17) * dice.between(16, 23) * age**0.45
        right, down = x - out * np.cos(puff * 2.4), y - out * np.sin(puff * 2.4)
        size = dice.between(6, 10) * (0.55 + 1.9 * age * (1 - age)) * (1 - age**4)
        distance = np.hypot(right, down) / size + (noise(x / 3, y / 3, puff) - 0.5) * 0.3
        heat = 8 - 7 * age + puff / 7 - np.hypot(right + size / 3, down + size / 3) / size * 2.6
        paint(
            picture,
            (distance < 1) & (noise(x / 5, y / 5, 9) > age * 1.5 - 0.9),
            FIRE(dither(heat, 0.3)),
        )
    return centered(picture).trimmed()


def flame(length):
    x, y = grid(length, 7)
    heat = 5.8 * (x / length) ** 0.7 - abs(y - 3) * 1.4
    return Frame((heat > 0.6) * CYAN(heat), length, 3)


def gem(phase):
    x, y = around(11, 13)
    inside = abs(x) / (1.5 + 3 * abs(np.cos(phase))) + abs(y) / 5.6 < 1
    return centered(
        outlined(
            inside * GREEN(2 + (x < np.sin(phase) * 2) + 1.0 * (y < 0) - (x > 0) * (y > 0)),
            GREEN(0),
        )
    )


def digits():
    for shape in sketches("digits", {"#": 1}):
        mask = np.pad(shape > 0, 2)
        picture = mask * GOLD(np.array([7, 7, 7, 6, 6, 5, 5, 4, 4, 5, 5, 0, 0]))[:, None]
        paint(picture, shift(mask, 0, 1) & ~mask, GOLD(2))
        yield Frame(outlined(picture, STEEL(0)))


def add_instruments(atlas):
    ink = {
        "#": STEEL(0),
        "1": STEEL(1),
        "3": STEEL(3),
        "5": STEEL(5),
        "w": STEEL(7),
        "g": GOLD(4),
        "r": CRIMSON(4),
        "R": CRIMSON(6),
        "d": CRIMSON(3),
        "b": COBALT(4),
        "B": COBALT(6),
        "n": COBALT(2),
    }
    atlas.add("DIGIT", *digits())
    for name in ("gauge", "heart", "bomb"):
        atlas.add(name.upper(), *map(Frame, sketches(name, ink)))


def draw():
    atlas = Atlas(palette, 1440)
    atlas.add("NEBULA", sky.nebula())
    atlas.add("STARS", sky.stars(1, 260, 0), sky.stars(2, 36, 1), sky.stars(3, 7, 4))
    atlas.add("PLANET", sky.planet())
    atlas.add("ASTEROID", *map(sky.asteroid, (5, 7, 9, 13, 18, 24)))
    atlas.add("PLAYER", ships.player())
    atlas.add("DART", ships.dart())
    atlas.add("BEETLE", ships.beetle())
    atlas.add("BOSS", ships.boss())
    atlas.add("FLAME", *map(flame, (16, 21, 18)))
    add_bullets(atlas)
    atlas.add("GEM", *(gem(step * np.pi / 6) for step in range(6)))
    atlas.add("EXPLOSION", *(explosion((step + 0.5) / 12) for step in range(12)))
    atlas.add("GLOW", centered(halo(25, 25, LIGHT)))
    atlas.add("FLARE", centered(halo(129, 129, LIGHT)))
    add_instruments(atlas)
    return atlas
