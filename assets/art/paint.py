"""What all the art shares: colour ramps, noise, dithering and masks.

A picture is an array of palette indices. All chance comes from an integer hash.
"""
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw


class Ramp(NamedTuple):
    """Neighbouring palette entries, dark to light. Calling it turns levels into indices."""

    first: int
    count: int  # type: ignore[assignment]  # hides tuple.count, which nothing calls

    def __call__(self, level):
        return self.first + np.clip(np.floor(level + 0.5), 0, self.count - 1).astype(int)


class Palette:
    def __init__(self):
        self.colors = [(0, 0, 0, 0)]

    def ramp(self, keys, count=None):
        """Adds `count` colours that run evenly through keys written "rrggbb" or "rrggbbaa"."""
        keys = np.array([list(bytes.fromhex(key.ljust(8, "f"))) for key in keys.split()])
        ramp = Ramp(len(self.colors), count or len(keys))
        for place in np.linspace(0, len(keys) - 1, ramp.count):
            self.colors.append(
                tuple(round(np.interp(place, range(len(keys)), channel)) for channel in keys.T)
            )
        assert len(self.colors) <= 256, "the palette is full"
        return ramp


def grid(width, height):
    """The x and the y of every pixel."""
    return np.meshgrid(np.arange(width), np.arange(height))


def around(width, height):
    """The x and the y of every pixel's centre, from the middle of the picture."""
    x, y = grid(width, height)
    return x + 0.5 - width / 2, y + 0.5 - height / 2


def chance(x, y=0, seed=0):
    """A number from 0 up to 1 for each cell of a grid."""
    x, y = (np.floor(value).astype(np.int64) for value in (x, y))
    bits = (x * 374761393 + y * 668265263 + seed * 1442695041) & 0x7FFFFFFF
    for factor in (1274126177, 1103515245):
        bits = ((bits ^ bits >> 13) * factor) & 0x7FFFFFFF
    return (bits ^ bits >> 16) / 2**31


class Dice:
    """A seeded sequence of choices."""

    def __init__(self, seed):
        self.seed, self.throws = seed, 0

    def between(self, low, high):
        self.throws += 1
        return low + (high - low) * float(chance(self.throws, 0, self.seed))

    def pick(self, choices):
        return choices[int(self.between(0, len(choices)))]


def noise(x, y, seed=0, octaves=1, period=1 << 20):
    """Smooth noise from 0 to 1 with features a unit wide. It repeats every `period` along x."""
    total = 0
    for octave in range(octaves):

        def corner(right, down):
            return chance((np.floor(x) + right) % period, np.floor(y) + down, seed + 31 * octave)

        u, v = (t * t * (3 - 2 * t) for t in (x % 1, y % 1))
        total += (
            (corner(0, 0) * (1 - u) + corner(1, 0) * u) * (1 - v)
            + (corner(0, 1) * (1 - u) + corner(1, 1) * u) * v
        ) / 2**octave
        x, y, period = x * 2, y * 2, period * 2
    return total / (2 - 2 / 2**octaves)


BAYER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) / 16 - 15 / 32


def dither(level, spread=1.0):
    """Adds an ordered dither; below a spread of 1 only the borders between bands are dithered."""
    x, y = grid(*level.shape[::-1])
    return level + spread * BAYER[y % 4, x % 4]


def shift(picture, right, down):
    """Moves a picture, and fills the gap with zeros."""
    margin = max(abs(right), abs(down))
    height, width = picture.shape
    return np.pad(picture, margin)[margin - down :, margin - right :][:height, :width]


def grow(mask):
    return mask | shift(mask, 1, 0) | shift(mask, -1, 0) | shift(mask, 0, 1) | shift(mask, 0, -1)


def blur(field, radius):
    """A box blur that wraps round the edges."""
    for axis in (0, 1):
        field = sum(np.roll(field * 1.0, step, axis) for step in range(-radius, radius + 1))
        field /= 2 * radius + 1
    return field


def polygon(width, height, points):
    image = Image.new("1", (width, height))
    ImageDraw.Draw(image).polygon([(round(x), round(y)) for x, y in points], fill=1, outline=1)
    return np.array(image)


def paint(picture, mask, indices):
    picture[...] = np.where(mask, indices, picture)


def outlined(picture, index):
    return np.where(grow(picture > 0) & (picture == 0), index, picture)


def sketches(name, ink):
    """The pictures under a heading of sketches.txt. Letters not in `ink` are transparent."""
    text = Path(__file__).with_name("sketches.txt").read_text()
    lines = text.split(f"[{name}]\n")[1].split("\n\n")[0].splitlines()
    return [
        np.array([[ink.get(letter, 0) for letter in row] for row in rows])
        for rows in zip(*map(str.split, lines))
    ]


def halo(width, height, ramp):
    """A soft round light."""
    x, y = around(width, height)
    level = np.clip(1 - np.hypot(x / width, y / height) * 2, 0, 1) ** 1.7 * ramp.count
    return np.where(level >= 0.5, ramp(level - 1), 0)
