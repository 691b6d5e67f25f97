"""A mountain lake at sunset, in layers that repeat sideways. The sun is low on the left."""
import numpy as np

from .atlas import Frame
from .paint import Dice, blur, chance, dither, grid, noise, paint, shift
from .panels_colors import CLOUD, FAR, FOREST, GOLD, HILL, MEADOW, PEAK, SKY, SNOW, WALL

WIDTH, HEIGHT, HORIZON = 960, 360, 244
SUN = 250, 142


def wave(x, size, seed, octaves=3):
    return noise(x / size, 0 * x, seed, octaves, WIDTH // size)


def sky():
    x, y = grid(640, HORIZON)
    distance = np.hypot(x - SUN[0], y - SUN[1])
    glow = 5.5 * np.exp(-np.hypot((x - SUN[0]) / 2.2, y - SUN[1]) / 60)
    level = y / 200 * 15 + glow + (noise(x / 120, y / 5, 2) - 0.5) * 0.9
    picture = SKY(dither(np.minimum(level, SKY.count - 2), 0.6))
    paint(picture, (chance(x, y, 1) > 0.995) & (level < 4), SKY(9 + 9 * chance(x, y, 2) ** 2))
    paint(picture, distance < 25, SKY(SKY.count - 2))
    paint(picture, distance < 21, SKY(SKY.count - 1))
    return Frame(picture)


def clouds():
    """Banks of flattened puffs, lit from below."""
    dice, (x, y) = Dice(11), grid(WIDTH, 170)
    picture = np.zeros(x.shape, int)
    for left, base, length, rise in (
        (20, 62, 210, 26),
        (330, 84, 250, 34),
        (640, 48, 190, 20),
        (190, 132, 130, 7),
        (700, 112, 220, 22),
        (470, 30, 110, 9),
        (60, 108, 120, 10),
        (270, 24, 70, 6),
    ):
        for row in range(3):
            mask = np.zeros(x.shape, bool)
            for _ in range(length // 7):
                along = dice.between(0, 1)
                size = 2 + rise * np.sin(along * np.pi) ** 2 * dice.between(0.15, 0.5) * (
                    1 - row / 4
                )
                middle = base - size * (1.1 - row * 0.5) + row * 2
                mask |= (
                    np.hypot(
                        (x - left - along * length - row * 9) / (size * 1.5 + 7),
                        (y - middle) / size,
                    )
                    < 1
                )
            mask &= y + noise(x / 26, y / 2, row) * 5 < base + 4 + row * 3
            level = (
                1
                + base / 45
                + row * 0.7
                + 3.2 * (1 - shift(blur(mask, 2), 2, -3))
                + 0.9 * ~shift(mask, 1, 1)
            )
            paint(picture, mask, CLOUD(dither(level, 0.4)))
    return Frame(picture).trimmed()


def mountains(peaks, seed, rock, snow_line):
    """Peaks as (x, top), back to front, each split into light and shade by a wandering ridge."""
    x, y = grid(WIDTH, HORIZON)
    picture = np.zeros(x.shape, int)
    for number, (summit, top) in enumerate(peaks):
        across, down = (x - summit + WIDTH // 2) % WIDTH - WIDTH // 2, y - top
        crest = abs(across) * 0.72 + (wave(x, 24, seed + number) - 0.5) * np.minimum(
            abs(across), 24
        )
        bend = (noise(y / 13, 0 * y, seed + number, 3) - 0.45) * np.clip(down, 0, 40) * 0.9
        fan = (across - bend) / (abs(down) + 14)
        gullies = noise(fan * 5 + 50, y / 34, number, 3)
        lit = fan * 0.55 + (gullies - 0.5) * 1.1 < 0.02
        crags = noise(fan * 13 + 50, y / 11, number + 9, 2)
        haze = np.clip((y - 165) / 70, 0, 1)
        level = (1.2 + 3.6 * lit + 1.1 * (crags > 0.58)) * (1 - haze) + 4.2 * haze
        snow = y + (crags - 0.5) * 70 + (gullies - 0.5) * 40 < snow_line
        paint(
            picture,
            down > crest,
            np.where(
                snow, SNOW(3 * lit + (crags < 0.5) + (down < crest + 2)), rock(dither(level, 0.6))
            ),
        )
    return Frame(picture).trimmed()


def fir(picture, ramp, middle, foot, height, level):
    """Paints a fir tree, wrapped round the sides."""
    x, y = grid(height + 1, height)
    x -= height // 2
    tier = max(3, height // 11)
    bough = (y + abs(x) * -0.35 + noise(x / 2, y / 9, middle) * tier * 0.6) % tier / tier
    mask = abs(x) <= y * 0.25 * (0.55 + 0.6 * bough) * (y < height * 0.93) + height // 70 * (y > 20)
    light = (
        level
        + 1.3 * (x < 0) * (bough < 0.6)
        - 0.7 * (bough > 0.75)
        + 1.2 * ~shift(mask, 1, 1) * (x <= 0)
    )
    rows = foot - height + y
    mask &= (rows >= 0) & (rows < len(picture))
    picture[rows[mask], (middle + x[mask]) % WIDTH] = ramp(light[mask])


def wooded(ramp, ground, seed, count, heights):
    dice, (_, y) = Dice(seed), grid(WIDTH, HORIZON)
    mist = np.clip((y - ground) / 22, 0, 1)
    picture = (y > ground) * ramp(dither(1.6 + 2 * mist, 0.7))
    for i in range(count):
        middle, behind = int(dice.between(0, WIDTH)), i / count
        if ground[middle] < HORIZON - 1:
            foot = min(int(ground[middle] + 3 + behind * 20), HORIZON)
            fir(picture, ramp, middle, foot, int(dice.between(*heights)), 1 + behind * 1.6)
    return picture


def hills():
    return Frame(
        wooded(HILL, 196 + 40 * wave(np.arange(WIDTH), 120, 5), 1, 1300, (7, 13))
    ).trimmed()


def castle(picture, middle, foot):
    x, y = grid(WIDTH, HORIZON)
    for offset, half, height, spire in (
        (-2, 15, 34, 0),
        (6, 5, 62, 20),
        (-9, 4, 47, 15),
        (17, 3, 42, 12),
        (0, 30, 15, 0),
        (-30, 5, 27, 14),
        (30, 5, 24, 13),
        (-4, 7, 22, 0),
    ):
        across, up = x - middle - offset, foot - y
        battlement = (up <= height + 2) & (across % 3 > 0) & (spire == 0)
        wall = (abs(across) <= half + (up > height - 4)) & (up > -6) & ((up <= height) | battlement)
        level = (
            2.6
            - 2.2 * across / max(half, 4) * (0.4 + 0.6 * (half < 9))
            + (across == -half)
            - (up == height - 4) * 1.3
        )
        paint(
            picture,
            shift(wall, 2, 0) & (picture >= WALL.first) & (picture < WALL.first + WALL.count),
            WALL(0),
        )
        paint(picture, wall, WALL(level + up / 50 - 0.7 * (chance(x / 2, y) < 0.12)))
        paint(
            picture,
            wall
            & (across % 6 == 0)
            & (abs(across) < half)
            & ((height - up) % 12 // 3 == 2)
            & (up > 4),
            GOLD(5),
        )
        if spire:
            roof = (up > height) & (abs(across) <= (half + 2.5) * (1 - (up - height) / spire))
            paint(
                picture,
                roof,
                np.where(across < 0, CLOUD(3.0 - across * 0.5), FOREST(3 - across * 0.3)),
            )
            flag = (across >= 0) & (abs(up - height - spire - 2) <= 1.5 - across / 4)
            paint(picture, flag | (across == 0) & (abs(up - height - spire) < 2), CLOUD(4))


def shore():
    x, y = grid(WIDTH, HORIZON)
    columns = np.arange(WIDTH)
    bumps = sum(
        rise * np.exp(-(((columns - at) / spread) ** 2))
        for at, spread, rise in ((90, 75, 24), (440, 70, 18), (760, 110, 28))
    )
    picture = wooded(FOREST, HORIZON + 2 - bumps, 2, 520, (12, 26))
    crag = y > 206 + (abs(x - 372) / 44) ** 4 * 14 + wave(x, 8, 3) * 5
    facets = noise(x / 7, y / 12, 4, 2) - noise((x + 2) / 7, (y + 1) / 12, 4, 2)
    castle(picture, 372, 206)
    paint(picture, crag, WALL(1.2 - facets * 9 - (x - 372) / 50 - (y - 206) / 45))
    dice = Dice(8)
    for _ in range(26):
        fir(
            picture,
            FOREST,
            int(dice.between(385, 450)),
            int(dice.between(234, 245)),
            int(dice.between(12, 24)),
            1,
        )
    return Frame(picture).trimmed()


def bank():
    dice, (x, y) = Dice(3), grid(WIDTH, HEIGHT)
    ground = 336 + 14 * np.cos((x - 400) * np.pi / 320 * 2 / 3 * 2) + 18 * (wave(x, 60, 7) - 0.5)
    picture = np.zeros(x.shape, int)
    for middle, height in (
        (42, 150),
        (8, 215),
        (76, 92),
        (612, 120),
        (650, 190),
        (690, 130),
        (930, 140),
    ):
        fir(picture, MEADOW, middle, int(ground[0, middle]) + 12, height, 0.7)
    for row in range(4):
        blades = ground + row * 9 - 8 * chance(x + y // 4, 0, row) ** 3 - 5 * wave(x, 8, row)
        paint(
            picture,
            y > blades,
            MEADOW(dither(4.4 - row * 0.8 - np.minimum((y - blades) / 3, 2.6), 0.5)),
        )
    for _ in range(150):
        column = int(dice.between(1, WIDTH - 2))
        row = min(int(ground[0, column] + dice.between(-6, 26)), HEIGHT - 2)
        picture[row : row + 7, column] = MEADOW(3)
        picture[row - 1 : row + 1, column : column + 2] = dice.pick(
            [CLOUD(5), CLOUD(3), GOLD(4), SNOW(2)]
        )
    return Frame(picture).trimmed()


def ranges():
    yield mountains(
        ((160, 150), (300, 158), (30, 128), (600, 120), (760, 140), (880, 122)), 20, FAR, 0
    )
    yield mountains(
        ((560, 104), (452, 72), (80, 112), (830, 92), (720, 128), (380, 140), (940, 140)),
        3,
        PEAK,
        138,
    )
