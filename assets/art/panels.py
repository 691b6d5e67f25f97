"""The atlas of `weft demo panels`, with its 9-slice frames and icons."""
import numpy as np

from . import panels_scenery as scenery
from .atlas import Atlas, Frame, centered
from .paint import around, grid, halo, outlined, paint, sketches
from .panels_colors import AZURE, FOREST, GLASS, GOLD, JADE, LIGHT, RUBY, STEEL, WALL, palette

INK = {
    letter: ramp(level)
    for ramp, letters in (
        (GOLD, "#123456"),
        (STEEL, "_sStTw"),
        (RUBY, "_qrRp"),
        (JADE, "_fgGh"),
        (AZURE, "_nbBc"),
    )
    for level, letter in enumerate(letters)
} | {"k": FOREST(0), "m": WALL(4), "M": WALL(5)}


def mirrored(corner):
    top = np.hstack([corner, corner[:, -1:], corner[:, ::-1]])
    return np.vstack([top, top[-1:], top[::-1]])


def window():
    """A gilt frame round tinted glass; its borders are 12 pixels wide."""
    picture = mirrored(*sketches("window corner", INK))
    x, y = around(*picture.shape)
    paint(picture, (picture == 0) & (np.maximum(abs(x), abs(y)) < 9), GLASS(0))
    return Frame(picture)


def slot():
    """A hollow in the glass; its borders are 2 pixels wide."""
    ink = {"d": GLASS(1), "o": GLASS(2), "l": GLASS(3)}
    return Frame(*sketches("slot", ink))


def icon(picture):
    return centered(outlined(np.pad(picture, 1), GOLD(0)))


def boat():
    x, y = grid(27, 30)
    picture = ((y > 25) & (abs(x - 13) < 38 - y)) * FOREST(1 * (y == 26))
    paint(picture, (x == 14) & (y < 26), FOREST(0))
    paint(
        picture,
        (x < 14) & (y < 24) & (14 - x < y**0.8 * 0.95),
        WALL(5 - (x > 10) - (y % 7 == 6) * 0.6),
    )
    paint(picture, (x > 14) & (y < 24) & (x - 14 < (y - 4) / 2), WALL(3))
    return Frame(picture, 13, 30)


def draw():
    atlas = Atlas(palette, scenery.WIDTH)
    atlas.add("SKY", scenery.sky())
    atlas.add("LAYER", scenery.clouds(), *scenery.ranges(), scenery.hills(), scenery.shore())
    atlas.add("BANK", scenery.bank())
    atlas.add("BOAT", boat())
    atlas.add("BIRD", *map(centered, sketches("bird", INK)))
    atlas.add("GLOW", centered(halo(15, 15, LIGHT)))
    atlas.add("WINDOW", window())
    atlas.add("SLOT", slot())
    atlas.add("THUMB", Frame(*sketches("thumb", INK)))
    atlas.add("KNOB", icon(*sketches("knob", INK)))
    atlas.add("ICON", *map(icon, sketches("weapons and treasure", INK) + sketches("supplies", INK)))
    atlas.add("CURSOR", icon(*sketches("gilt arrow", INK))._replace(x=1, y=1))
    atlas.constants.update(HORIZON=scenery.HORIZON, SUN_X=scenery.SUN[0], LAYER_WIDTH=scenery.WIDTH)
    return atlas
