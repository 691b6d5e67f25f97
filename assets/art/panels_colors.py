"""The palette of the lake and its windows. Things grow paler and warmer with distance."""
from .paint import Palette

palette = Palette()

SKY = palette.ramp(
    "181c4c 282c68 443c84 6c4c94 9c5c98 cc7090 f08c84 fcb080 ffd490 ffecb4 fffce8", 22
)
CLOUD = palette.ramp("3c3478 5c4084 88508c b85c88 e87480 fc9c80 ffc890 ffecbc", 10)
FAR = palette.ramp("9c6498 b87094 d88490 f0a08c", 7)
PEAK = palette.ramp("383470 48407c 5c4884 805488 a86488 cc788c e89490")
SNOW = palette.ramp("7468ac 8c7cbc a490c8 f8b4a4 ffd4b8 fff0d4")
HILL = palette.ramp("343468 40407c 544884 705490 90608c b8748c")
FOREST = palette.ramp("141c3c 1c284c 24385c 344868 50587c 886c84")
MEADOW = palette.ramp("080c1c 0c1828 142c38 204444 3c644c 7c8c54")
WALL = palette.ramp("1c1c40 2c2850 443464 6c4874 c07880 fcb890")
GOLD = palette.ramp("241428 5c3430 9c6038 d09848 f4c868 fff0a8 ffffff")
STEEL = palette.ramp("14142c 384068 64749c 9cb0cc d4e4f0 ffffff")
RUBY = palette.ramp("400c30 881c40 d03448 f86c60 ffb498")
JADE = palette.ramp("0c3438 186c50 30a860 80dc78 d4fcb0")
AZURE = palette.ramp("181c60 244cac 3488e4 68c8fc c4f4ff")
GLASS = palette.ramp("14123830 100e30b0 0a082470 ffffff38")
LIGHT = palette.ramp("ffffff0c ffffffff", 16)
