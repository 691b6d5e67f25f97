"""The atlas of `weft demo town`, and where everything on the island stands."""
import numpy as np

from . import town_buildings as buildings
from . import town_colors as colors
from . import town_props as props
from .atlas import Atlas, Frame, centered
from .paint import Dice, around, dither, halo, noise, outlined, sketches
from .town_colors import COPPER, LIGHT, OCHRE, RED, SKY, SLATE, WHITE, WOOD
from .town_ground import PLAN, ROAD, SEA_LEVEL, TILE, island, sea

HEADINGS = 16
QUARTER = np.pi / 2


def add_models(atlas):
    """Each picture of a model is two frames: itself, then its shadow."""

    def add(name, models, angles=(0,), outline=True):
        atlas.add(
            name,
            *(
                frame
                for model in models
                for angle in angles
                for frame in model.render(WHITE(6), angle, outline)
            ),
        )

    add("COTTAGE", map(buildings.cottage, range(12)), (0, -QUARTER))
    add("HOUSE", map(buildings.town_house, range(14)), (0, -QUARTER))
    add("HALL", [buildings.town_hall()])
    add("CHURCH", [buildings.church()])
    add("BARN", [buildings.barn(RED, SLATE)])
    add("WAREHOUSE", [buildings.barn(SKY, RED), buildings.barn(WOOD, COPPER)])
    add("WINDMILL", [buildings.windmill(phase / 8) for phase in range(8)])
    add("LIGHTHOUSE", [buildings.lighthouse()])
    add("CRANE", [buildings.crane()], outline=False)
    add("TREE", props.trees())
    add("FIR", map(props.pine, (20, 24, 28)))
    add("ROCKS", map(props.rocks, range(3)))
    add("LAMP", [props.lamp()], outline=False)
    add("FOUNTAIN", [props.fountain()])
    add("STALL", map(props.stall, (RED, COPPER, OCHRE)))
    add("PARASOL", map(props.parasol, (RED, COPPER)), outline=False)
    add("CARGO", map(props.containers, range(3)))
    add("PIER", [props.pier()])
    add("GIRDER", map(props.girder, (-1, 1)), outline=False)
    add("SHEEP", [props.sheep()], (0, QUARTER, 3))
    add("WALKER", map(props.person, (0, 1.3)), outline=False)
    headings = np.arange(HEADINGS) * 4 * QUARTER / HEADINGS
    add("VEHICLE", [props.car(), props.truck(), props.bus()], headings)
    add("BOAT", [props.sailboat(), props.trawler()], headings, outline=False)


def add_overlays(atlas):
    ink = {"#": SLATE(0), "o": WHITE(6), "-": WHITE(3), "y": OCHRE(4)}
    atlas.add("CURSOR", Frame(outlined(*sketches("arrow", ink), SLATE(0)), 1, 1))
    atlas.add("GULL", *map(centered, sketches("gull", ink)))
    x, y = around(2 * TILE, TILE)
    edge = TILE - abs(x) - 2 * abs(y)
    atlas.add("MARKER", centered(np.select([edge < 0, edge < 3], [0, WHITE(6)], LIGHT(2))))
    atlas.add("GLOW", centered(halo(48, 32, LIGHT)))
    x, y = around(240, 110)
    cloud = noise(x / 40, y / 20, 3, 3) - np.hypot(x / 120, y / 55) ** 2 * 0.8
    atlas.add("CLOUD", centered((dither(cloud * 14) > 2.5) * WHITE(6)))


def furnish(atlas):
    """Yields (frame, x, y, z, depth bias) for everything that stands still."""
    dice = Dice(5)

    def prop(name, x=0, y=0, z=0, bias=0, picture=None):
        if picture is None:
            picture = dice.pick(range(atlas.constants[f"ART_{name}_COUNT"] // 2))
        return (
            atlas.constants[f"ART_{name}"] + 2 * picture,
            round((column + 0.5) * TILE + x),
            round((row + 0.5) * TILE + y),
            z,
            bias,
        )

    def scattered(name, spots):
        return [prop(name, x + dice.between(-3, 3), y + dice.between(-3, 3)) for x, y in spots]

    single = {
        "B": "BARN",
        "W": "WAREHOUSE",
        "L": "LIGHTHOUSE",
        "K": "CRANE",
        "F": "FOUNTAIN",
        "m": "STALL",
        "u": "PARASOL",
        "k": "CARGO",
    }
    for row, column in np.ndindex(len(PLAN), len(PLAN)):
        letter = PLAN[row][column]
        if letter in single:
            yield prop(single[letter])
        elif letter in "hH":
            name, designs = ("COTTAGE", 12) if letter == "h" else ("HOUSE", 14)
            sideways = PLAN[row][column + 1] in ROAD and PLAN[row + 1][column] not in ROAD
            yield prop(name, picture=(column * 5 + row * 3) % designs * 2 + sideways)
        elif letter in "CT":
            yield prop("CHURCH" if letter == "C" else "HALL", TILE / 2, TILE / 2)
        elif letter == "M":
            yield prop("WINDMILL", picture=0)
        elif letter == "t":
            yield from scattered("TREE", dice.pick([[(0, 0)], [(-5, 4), (5, -4)]]))
        elif letter == "l":
            yield prop("TREE", picture=dice.pick([1, 3, 3, 6]))
        elif letter == "f":
            yield from scattered("FIR", [(-6, -5), (5, -3), (-2, 5)])
        elif letter == "o":
            yield from scattered("SHEEP", [(-5, 4), (5, -3)])
        elif letter == "p":
            crowd = np.hypot(column - 12, row - 14) < 3.5
            yield from scattered(
                "WALKER", [(-5, 6), (6, -4), (2, 3)][: dice.pick(range(2 + 2 * crowd))]
            )
        elif letter == "r":
            yield prop("ROCKS", z=-3)
        elif letter == "-":
            yield prop("PIER", z=SEA_LEVEL)
        elif letter == "b":
            yield prop("BOAT", 4, 0, SEA_LEVEL, picture=(HEADINGS + 8, 8, HEADINGS)[row % 3])
        elif letter == "=":
            for side in (-1, 1):
                yield prop(
                    "GIRDER", 11 * side, bias=14 * side, picture=int(PLAN[row - 1][column] == "=")
                )
        elif letter == "#" and (column + row) % 2 == 0:
            if PLAN[row - 1][column] not in ROAD:
                yield prop("LAMP", 11, -11, bias=1)
            elif PLAN[row][column - 1] not in ROAD and PLAN[row + 1][column - 1] not in ROAD:
                yield prop("LAMP", -11, 11, bias=1)


def draw():
    atlas = Atlas(colors.palette, 1536)
    atlas.add("SEA", sea())
    atlas.add("ISLAND", island())
    add_models(atlas)
    add_overlays(atlas)
    atlas.constants.update(
        TILE=TILE,
        PLAN_SIDE=len(PLAN),
        SEA_LEVEL=SEA_LEVEL,
        HEADINGS=HEADINGS,
        RAMP_LENGTH=WHITE.count,
        CYCLE_LENGTH=colors.SURF.count,
    )
    for (
        name
    ) in "TEAM LIT_GLASS RIPPLE SHALLOW_RIPPLE SURF LIGHT RED OCHRE COPPER WHITE BLOSSOM".split():
        atlas.constants[f"INDEX_{name}"] = getattr(colors, name).first
    atlas.tables["char *const town_plan"] = PLAN
    atlas.tables["Prop town_props"] = list(furnish(atlas))
    return atlas
