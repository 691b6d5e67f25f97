"""The town's palette and materials. Shade leans to violet, and sunlight to yellow."""
import numpy as np

from .paint import Palette, chance

palette = Palette()


def ramp(keys):
    return palette.ramp(keys, 7)


WHITE = ramp("3d3a5e 6f7099 a3a6c4 d3d0d8 f1ebdf fffaec ffffff")
CREAM = ramp("4a3550 80607a b08f88 dab994 f3d9a6 fdecc0 fff8dc")
OCHRE = ramp("4a2c44 84504e b87c52 e0a650 f7c85e ffe288 fff3b8")
PINK = ramp("472a50 7a4468 ab6678 d98c88 f2ad9a ffcfb4 ffe8d4")
SKY = ramp("26305a 3d5284 5a7fa8 7faac4 a3cfd8 cbebe6 effff6")
BRICK = ramp("321e3a 5a2c44 833e48 a85648 c8734e e29862 f4c088")
RED = ramp("3a1a38 68233e 9a3040 c6463c e4653e f78f52 ffbf7c")
SLATE = ramp("1a1a32 292b4a 3a4266 4d5c82 647aa0 86a0bc b4cad8")
COPPER = ramp("162c40 1d4a56 266c6c 368e7e 52ae8e 80cea2 bcecc0")
WOOD = ramp("281a2e 472a38 6a4040 8e5c46 b07c52 d0a268 ecca8c")
STONE = ramp("2c2844 4a4662 6e6880 948a98 b8acaa d6cab8 f0e6ce")
ASPHALT = ramp("14142a 25253c 383850 4c4c64 5d5d74 707086 8a899a")
GRASS = ramp("1c4448 2a6448 418444 5ea044 7cb848 a0cc54 cce274")
LEAF = ramp("112838 17423f 1f6042 348242 58a544 8cc84c c6e56e")
PINE = ramp("0e1e32 12323e 174a48 206650 348458 5aa662 94cc78")
AUTUMN = ramp("381c34 662a38 9c4034 cc6430 ec9034 fabc48 ffe47c")
BLOSSOM = ramp("48285a 7c3e78 b05a92 dc7ea6 f6a6bc ffcdd4 fff0ec")
LAVENDER = ramp("2a2254 43327c 6048a0 8064c0 a286d8 c4aeec e6d8fc")
SAND = ramp("5a4858 86706a b0967c d2b688 e8d09a f6e4b0 fff4d0")
GLASS = ramp("181c3a 222c54 2c4070 3a5c8c 5484ac 88b8d4 d0f0f8")

# The demo remaps these: windows that light up at night, team colours, and cycles of eight.
LIT_GLASS = ramp("181c3a 222c54 2c4070 3a5c8c 5484ac 88b8d4 d0f0f8")
TEAM = ramp("1a1c50 222e84 2a4cb8 3470e0 4c98f4 84c4ff c8ecff")
WATER = palette.ramp("1d4f8a 20639c 257cac 2f9ab8 4cb8c0 84d6c8")
RIPPLE = palette.ramp("20639c 20639c 20639c 257cac 2f9ab8 84d6c8 2f9ab8 257cac")
SHALLOW_RIPPLE = palette.ramp("2f9ab8 2f9ab8 2f9ab8 2f9ab8 4cb8c0 d8f8ec 84d6c8 4cb8c0")
SURF = palette.ramp("4cb8c0 4cb8c0 4cb8c0 4cb8c0 5cc2c4 84d6c8 b4ead8 f4fff4")
LIGHT = palette.ramp("ffffff14 ffffffff", 12)


def courses(colors, length, height, joint=0.8):
    """Bricks, blocks or roof tiles in staggered rows, each of a slightly different shade."""

    def material(level, at):
        row = np.floor(at.z / height)
        shade = chance(at.along / length + row / 2, row)
        return colors(
            level - joint * (at.z % height < 1) + 0.7 * (shade > 0.86) - 0.6 * (shade < 0.12)
        )

    return material


def plaster(colors):
    """A wall that darkens toward the ground."""
    return lambda level, at: colors(level - (at.z < 2) - 0.6 * (chance(at.along / 2, at.z) < 0.05))


def planks(colors, width=2):
    return lambda level, at: colors(level - 0.9 * (at.along % width < 1))


def timbered(level, at):
    frame = (at.z % 9 < 1) | ((at.along + 0.9) % 7.6 < 1)
    return np.where(frame, WOOD(level - 1), WHITE(level + 0.3))


def striped(colors, width=2):
    return lambda level, at: np.where(at.along // width % 2, colors(level), WHITE(level + 0.5))


def banded(colors, height):
    return lambda level, at: np.where(at.z // height % 2, colors(level), WHITE(level + 0.5))


def foliage(colors, crown):
    """Leaves in small tufts, lighter toward the top of a crown at that height."""

    def material(level, at):
        x, y = at.x - at.y, (at.x + at.y) / 2 - at.z
        return colors(level + (chance(x / 2 + y // 1 / 2, y) - 0.5) * 1.3 + (at.z - crown) * 0.09)

    return material
