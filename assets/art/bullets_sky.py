"""The shooter's backdrop: a nebula, star fields, a ringed planet and asteroids."""
import numpy as np

from .atlas import Frame, centered
from .bullets_colors import DUST, GAS, ROCK, TEAL, VIOLET
from .paint import Dice, around, dither, grid, noise, outlined, paint


def nebula():
    x, y = grid(960, 360)

    def clouds(seed, size, right=0, down=0):
        return noise((x + right) / size, (y + down) / size, seed, 5, 960 // size)

    swirl = [(clouds(seed, 120) - 0.5) * 130 for seed in (1, 2)]
    ridge = y - 170 - 95 * np.sin(x * np.pi / 480 + 2.2) + swirl[0]
    body = clouds(3, 160, *swirl)
    lit = body - clouds(3, 160, swirl[0] - 5, swirl[1] - 5)
    warm = np.exp(-((ridge / 95) ** 2)) * (body * 17 - 1.5 + lit * 34)
    cool = np.exp(-(((abs(ridge) - 150) / 95) ** 2)) * (clouds(4, 120, *swirl) * 16 - 3)
    soot = np.clip((clouds(5, 80, swirl[1], swirl[0]) - 0.53) * 9, 0, 0.6)
    level = dither(1 + np.maximum(warm, cool) * (1 - soot), 0.8)
    return Frame(np.where(dither(warm - cool, 2.5) > 0, VIOLET(level), TEAL(level)))


def stars(seed, count, size):
    dice, picture = Dice(seed), np.zeros((360, 480), int)
    for _ in range(count):
        x, y = int(dice.between(8, 472)), int(dice.between(8, 352))
        ramp, bright = dice.pick([(GAS, 9), (GAS, 7), (DUST, 7), (DUST, 9)])
        arm = int(dice.between(size / 2, size + 1))
        for step in range(-arm, arm + 1):
            picture[y, x + step] = picture[y + step, x] = ramp(
                bright + 2 * size - abs(step) * 7 / max(arm, 1)
            )
    return Frame(picture)


def planet():
    x, y = around(400, 200)
    radius = 84
    across, up = (x * 0.96 - y * 0.28) / radius, (x * 0.28 + y * 0.96) / radius
    disc = np.hypot(x, y) < radius
    toward = np.sqrt(np.clip(1 - across**2 - up**2, 0, 1))
    light = np.clip(-0.62 * x / radius - 0.62 * y / radius + 0.45 * toward + 0.12, 0, 1)
    latitude = up - 0.22 * toward + (noise(across * 5, up * 14, 1, 3) - 0.5) * 0.1
    bands = noise(latitude * 9 + 20, 0 * x, 6, 3)
    level = 0.6 + light * (5 + 9 * bands) + (1 - toward) ** 4 * (1.5 + 5 * light)
    level *= 1 - 0.55 * (abs(np.hypot(across, (up - 0.12) / 0.22) - 1.6) < 0.3) * (up > 0)
    picture = disc * np.where(
        dither(bands * 12) > 7.4, DUST(dither(level * 0.8, 0.8)), GAS(dither(level, 0.8))
    )

    orbit = np.hypot(across, up / 0.22)
    ring = (orbit > 1.3) & (orbit < 2.25) & (abs(orbit - 1.9) > 0.04) & (~disc | (up > 0))
    shadow = (across > 0) & (up < 0.05 * across) & (across < 1.5 - up)
    shine = (3.5 + 6 * noise(orbit * 11, 0 * x, 2, 2) - across * 1.1) * (1 - 0.7 * shadow)
    paint(picture, ring, DUST(dither(shine, 0.6)))
    return centered(picture).trimmed()


def asteroid(radius):
    dice = Dice(radius)
    x, y = around(3 * radius, 3 * radius)
    dome = (
        1
        - (x * x + y * y * 1.3) / radius**2
        + (noise(x / radius * 1.4, y / radius * 1.4, radius, 2) - 0.5) * 1.3
    )
    height = np.sqrt(np.clip(dome, 0, 9)) * radius + noise(x / 4, y / 4, 2) * 1.5
    for _ in range(radius // 2):
        crater = np.hypot(
            x - dice.between(-radius, radius), y - dice.between(-radius, radius)
        ) / dice.between(2, radius / 3 + 1)
        height -= np.clip(1 - crater**2, 0, 1) * 2
    down, right = np.gradient(height)
    level = 2.8 + 2.6 * (right + down) / np.sqrt(1 + right**2 + down**2)
    return centered(outlined((dome > 0.1) * ROCK(dither(level, 0.5)), ROCK(0))).trimmed()
