"""The island's plan, and its ground: grass, fields, streets, quays, beaches and water."""
import numpy as np

from .atlas import Frame
from .paint import blur, chance, dither, grid, noise, paint, shift
from .town_colors import (
    ASPHALT,
    BLOSSOM,
    GRASS,
    LAVENDER,
    OCHRE,
    RIPPLE,
    SAND,
    SHALLOW_RIPPLE,
    STONE,
    SURF,
    WATER,
    WHITE,
    WOOD,
)

TILE = 24
SEA_LEVEL = -6

# ~ water     - pier      b boat     = bridge   # road     p paving    . grass     s sand
# u parasol   r rocks     t trees    f firs     w wheat    v lavender  o sheep     h cottage
# H house     C church    T hall     F fountain m market   l lime tree W warehouse K crane
# k cargo     M windmill  B barn     L lighthouse
PLAN = """
~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
~~~~~~~~ff.~~~~~~~~~~~~~~~~~~~~~
~~~~~.fffff.~~~fff..~~~~~~~~~~~~
~~~.ffffftff..ffftft..r~~~~~~~~~
~~.fff.tfoo.tf.twwwtft.~~~~~~~~~
~~fftwww.oo.hth.wwwMh.ts~~~~~~~~
~.ft.wwwt############h.ss~~~~~~~
~.f.Bvvvh#hth.th#hth#.tus~~~~~~~
~~toovvv.#h.tt.h#t.h#h.sus~~~~~~
~~fM.th.t#hHHHHH#HHh#t.ssr~~~~~~
~~ww.################pp~~~~~~~~~
~fwwh#htH#CpHHTp#HHH#Wk~~~~~~~~~
~fww.#t.h#pplppp#Htl#pp--~~~~~~~
~fvvt#h.H#lppppp#HHH#Wkb~~~~~~~~
~~vvh#thH#mpFpml#####pK~~~~~~~~~
~~ft.#hHH#pmpppp#HHlpkpb~~~~~~~~
~~.tt############HmpppppppL~~~~~
~~~.t#t.l#plpplp#lpp~~~~~~r~~~~~
~~~~~=~~~=~~b~~~=~~~~~~~~~~~~~~~
~~~~~=~~~=~~~~~~=~~~b~~~~~~~~~~~
~~~t.#.tp#lpplpp#plpp-~~~~~~~~~~
~~ft.###############pb~~~~~~~~~~
~~fth#hth#HHHH#HHHH#p~~~~~~~~~~~
~~ff.#t.t#htth#htth#hss~~~~~~~~~
~~.fh#h.h#h..h#h..t#.uss~~~~~~~~
~~~f.###############h.sus~~~~r~~
~~~ftwwwh.thvvv.hth..tss~~~~ff~~
~~~~fwwwMoo.vvvt.f.tf.s~~~~rf~~~
~~~~~ft..ooB.tffff~~r~~~~~~~~~~~
~~~~~~fff..~~~ff~~~~~~~~~~~~~~~~
~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~
""".split()
SIDE = len(PLAN) * TILE
WET, PAVED, ROAD = "~-b=", "pHCTFmlWKkL", "#="


def cover(letters):
    """Where those tiles are, a value for each unit of ground."""
    tiles = np.array([[letter in letters for letter in row] for row in PLAN])
    return tiles.repeat(TILE, 0).repeat(TILE, 1)


def countryside(x, y):
    speck = chance(x, y, 1)
    level = 2.4 + 2.4 * noise(x / 40, y / 40, 2, 3) + 0.8 * (speck > 0.95) - 0.8 * (speck < 0.06)
    top = GRASS(dither(level - 1.6 * blur(cover("f"), 8) - 0.6 * blur(cover("t"), 6), 0.4))
    meadow = (noise(x / 14, y / 14, 5) > 0.68) & (chance(x, y, 3) > 0.93)
    paint(top, meadow, np.select([speck < 0.4, speck < 0.7], [WHITE(5), OCHRE(5)], BLOSSOM(4)))
    for letter, crop in (
        ("w", OCHRE(4.2 - 1.2 * (y % 4 == 0) + (speck > 0.75))),
        ("v", np.where(x % 6 < 2, GRASS(1 + x % 6), LAVENDER(6.4 - x % 6 * 0.8 + speck - 0.5))),
    ):
        inside = blur(cover(letter), 2)
        paint(top, inside > 0.5, WOOD(4 + speck))
        paint(top, inside > 0.99, crop)
    return top


def streets(top, x, y):
    stones = chance(x / 4, y / 4, 4)
    paving = STONE(
        5 - ((x % 4 == 0) | (y % 4 == 0)) * (chance(x, y) < 0.75) + (stones > 0.93) - (stones < 0.1)
    )
    paint(top, cover(PAVED), paving)
    paint(
        top,
        cover(PAVED) & (abs(np.hypot(x - 12.5 * TILE, y - 14.5 * TILE) - 17) < 2.5),
        SAND(2.6 + stones),
    )

    road = cover(ROAD)
    paint(top, road, STONE(5 - ((x % 6 == 0) | (y % 6 == 0)) * 0.6))
    tarmac = blur(blur(road, 3) > 0.999, 2) > 0.5
    paint(top, blur(tarmac, 1) > 0, STONE(6))
    paint(top, tarmac, ASPHALT(4 + (chance(x, y, 6) > 0.95) - 2 * ~shift(tarmac, 1, 1) * 0.7))

    arms = {
        step: shift(road, -step[0] * TILE, -step[1] * TILE)
        for step in ((1, 0), (-1, 0), (0, 1), (0, -1))
    }
    junction = road & (sum(arms.values()) > 2)
    for (right, down), along, across in (
        ((1, 0), x % TILE, y % TILE),
        ((0, 1), y % TILE, x % TILE),
    ):
        straight = tarmac & arms[right, down] & arms[-right, -down] & ~junction
        before = shift(junction, -right * TILE, -down * TILE) & (along >= 16)
        after = shift(junction, right * TILE, down * TILE) & (along < 8)
        paint(
            top, straight & (across == 12) & (along % 8 // 2 % 3 > 0) & ~before & ~after, OCHRE(5)
        )
        zebra = (
            (before | after)
            & (abs(along % 8 - 3.5) < 3)
            & (across % 4 // 2 == 1)
            & (abs(across - 12) < 8)
        )
        paint(top, straight & zebra, WHITE(4))


def ripples(x, y, cycle, calm):
    """Short level strokes, each at its own point of a cycle of colours."""
    stroke = (x + 16 * chance(0, y, 8)) // 8
    place = (x + 16 * chance(0, y, 8)) % 8
    phase = (chance(stroke, y, 9) * 8 + abs(place - 3) // 2) // 1 % 8
    return np.where((chance(stroke, y, 10) < 0.13) & (place < 6) & (y % 2 == 0), cycle(phase), calm)


def sea():
    return Frame(ripples(*grid(256, 128), RIPPLE, WATER(1)))


def island():
    """The ground as it is seen, anchored at the plan's corner. The open sea is transparent."""
    x, y = grid(SIDE, SIDE)
    built, bridge = cover(PAVED + ROAD), cover("=")
    wild = ~cover(WET) & ~built
    inland = blur(blur(wild | (built & ~bridge & (blur(cover("~-b"), 1) == 0)), 7), 5)
    inland += (noise(x / 14, y / 14, 7, 2) - 0.5) * 0.3 * (inland > 0.02)
    shore = inland * np.clip(blur(wild, 14) * 4, 0, 1) + built
    shore = np.where(blur(cover(WET), 16) == 0, 1, shore)
    height = np.where(built, 0, np.clip((shore - 0.62) * 22, SEA_LEVEL - 1, 0))

    top = countryside(x, y)
    beach = (height < 0) | (blur(cover("su"), 6) + (noise(x / 6, y / 6, 3) - 0.5) * 0.5 > 0.4)
    paint(
        top, beach, SAND(dither(5 + np.minimum(height + 3, 0) * 0.7 - (chance(x, y) < 0.05), 0.5))
    )
    streets(top, x, y)
    paint(top, built & ~bridge & (blur(height < -2, 1) > 0), STONE(6))
    dry = (height >= SEA_LEVEL) & ~bridge
    near, shelf = (
        blur(blur(dry, 3), 2),
        blur(blur(dry, 16), 10) + (noise(x / 20, y / 20, 2, 2) - 0.5) * 0.12,
    )
    shelf *= np.clip(np.minimum(np.minimum(x, y), SIDE - 1 - np.maximum(x, y)) / 10, 0, 1)
    return project(top, height, built, bridge, near, shelf)


def project(top, height, built, bridge, near, shelf):
    """Lowers a ray through each pixel until it meets the ground, a wall or the water."""
    column, row = grid(2 * SIDE, SIDE)

    def under(z):
        across, down = column + 0.5 - SIDE, row + 0.5 + z
        return tuple(np.clip(down + side * across / 2, 0, SIDE - 1).astype(int) for side in (-1, 1))

    at = under(SEA_LEVEL)
    depth = dither(1 + np.clip(shelf[at] * 9, 0, 2) * np.clip(shelf[at] * 16 - 0.6, 0, 1), 0.7)
    picture = np.where(
        depth >= 2.5, ripples(column, row, SHALLOW_RIPPLE, WATER(3)), WATER(2) * (depth >= 1.5)
    )
    wave = np.floor(np.sqrt(near[at]) * -13 + noise(column / 22, row / 11, 4) * 9) % 8
    paint(picture, near[at] > 0.04, SURF(wave))
    paint(picture, shift(bridge, 5, 0)[at], WATER(0))

    for z in range(SEA_LEVEL, 1):
        y, x = at = under(z)
        shaded = ~shift(built, -1, 0)[at]
        along = np.where(shaded, y, x)
        wall = STONE(
            3.6
            - 1.5 * shaded
            - (z % 3 == 0) * 0.8
            + chance(along / 4 + z // 3 / 2, z // 3)
            - 0.5
            - (z < -4)
        )
        solid = (height[at] >= z) & (~bridge[at] | (z > -3) | (abs(y % (2 * TILE) - TILE) < 3))
        paint(picture, solid, np.where(built[at] & (z < 0), wall, top[at]))
    return Frame(picture, SIDE, 0).trimmed()
