"""The shooter's palette: a dim sky, mid-toned hulls, and bullets brighter than either."""
from .paint import Palette

palette = Palette()

STEEL = palette.ramp("0a0818 1c1a34 302e50 4a4c72 6e7698 9ca8c0 cfdce6 ffffff")
CRIMSON = palette.ramp("16081e 380f32 621642 921f48 c42f4a ea564e ff9068 ffd4a0")
GOLD = palette.ramp("24101e 52262a 8a4a2c c0782e e8a83a fcd45c fff0a0 ffffff")
COBALT = palette.ramp("0a0c28 141e58 1c3890 2460c8 3490ec 5cc4fc a8ecff ffffff")
ROCK = palette.ramp("090716 140f26 201834 302444 463454 644a66 8c6878 bc9490")
VIOLET = palette.ramp("070514 0e0a24 1a0f38 2c144c 461a5e 68226c 922e74 c04878 e87880", 16)
TEAL = palette.ramp("070514 0a0c26 0c183c 0e2a52 124268 185e7c 268090 48a8a4 88d4bc", 16)
GAS = palette.ramp("0a0920 141438 20245a 2c3c7c 3a5c9c 5084b4 78b0c8 b0dcdc ecfcf0", 14)
DUST = palette.ramp("0a0920 1c1438 38245a 5c3872 885486 b4789a dca4ac f8d4c4", 12)
FIRE = palette.ramp("1c1028 3a1c38 6c2438 b4342c ec6424 fca430 ffe070 fffce0")

# Bullets, and the gems and lamps that share their colours.
PINK = palette.ramp("50084c b01078 ff3c9c ff8cc8 ffd4ec ffffff")
CYAN = palette.ramp("082868 0c68c0 18b8f4 74ecff ccfcff ffffff")
AMBER = palette.ramp("641420 d04814 ff9420 ffd050 fff4b0 ffffff")
PURPLE = palette.ramp("240c68 5c24cc 9858ff c49cff e8d8ff ffffff")
GREEN = palette.ramp("063c3c 0c9058 34dc70 98fc94 dcffcc ffffff")
HUES = PINK, CYAN, AMBER, PURPLE, GREEN

# The storm's bullets are added together, so each is dim.
EMBERS = [
    palette.ramp(keys)
    for keys in (
        "120208 38081e 882058",
        "020a14 06223c 185c90",
        "140802 3a1a06 8c5018",
        "0a0414 1e0e3c 502c94",
        "021006 083016 207840",
    )
]

LIGHT = palette.ramp("ffffff06 ffffffff", 40)
