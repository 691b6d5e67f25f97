"""Casts rays at small models made of solids, and shades them as 2:1 isometric pixel art.

A point (x, y, z) lands on the pixel (x - y, (x + y) / 2 - z). The sun is on the left.
"""
from typing import NamedTuple

import numpy as np

from .atlas import Frame
from .paint import Ramp, grid, shift

EYE = np.array([1.0, 1.0, 1.0])
SUN = np.array([-0.5, 0.55, 1.0]) / np.linalg.norm([-0.5, 0.55, 1.0])
NOTHING = -1e9


class Surface(NamedTuple):
    """Points on a solid. A material takes this and their light levels, and returns indices."""

    x: np.ndarray
    y: np.ndarray
    z: np.ndarray
    along: np.ndarray  # level with the ground, along the face


class Convex:
    """All that lies behind some planes, each given as (a, b, c, d) for ax + by + cz <= d."""

    def __init__(self, planes):
        planes = np.array(planes, float)
        planes /= np.linalg.norm(planes[:, :3], axis=1)[:, None]
        self.normals, self.limits = planes[:, :3], planes[:, 3]

    def cast(self, points, direction):
        """How far along each ray it leaves the solid, and the normal there."""
        slopes = self.normals @ direction + 1e-9
        crossings = (self.limits - points @ self.normals.T) / slopes
        exits = np.where(slopes > 0, crossings, np.inf)
        enter, leave = crossings[:, slopes < 0].max(1), exits.min(1)
        return np.where(enter < leave, leave, NOTHING), self.normals[exits.argmin(1)]


class Ball:
    def __init__(self, center, radii):
        self.center, self.radii = np.array(center), np.ones(3) * radii

    def cast(self, points, direction):
        points, direction = (points - self.center) / self.radii, direction / self.radii
        square = direction @ direction
        middle = -(points @ direction) / square
        spread = middle**2 - ((points**2).sum(1) - 1) / square
        leave = middle + np.sqrt(np.abs(spread))
        return np.where(spread > 0, leave, NOTHING), points + leave[:, None] * direction


def turn(angle):
    cos, sin = np.cos(angle), np.sin(angle)
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]]).round(9)


class Model:
    """Solids with materials. Ranges are (low, high), and a plain ramp is a material too."""

    def __init__(self, reach=16, height=48):
        self.reach, self.height, self.parts = reach, height, []

    def box(self, material, x, y, z, lean=(0, 0), cuts=()):
        """A box whose sides lean in by so much along x and y for each unit up: a roof, too."""
        planes = [(0, 0, 1, z[1]), (0, 0, -1, -z[0]), *cuts]
        for side, end in ((-1, 0), (1, 1)):
            planes += [
                (side, 0, lean[0], side * x[end] + lean[0] * z[0]),
                (0, side, lean[1], side * y[end] + lean[1] * z[0]),
            ]
        self.parts.append((Convex(planes), material))

    def cone(self, material, at, radii, z, sides=16):
        """An upright cone or cylinder, with a radius for its foot and one for its top."""
        lean = (radii[0] - radii[1]) / (z[1] - z[0])
        planes = [(0, 0, 1, z[1]), (0, 0, -1, -z[0])]
        for angle in np.arange(sides) * 2 * np.pi / sides:
            cos, sin = np.cos(angle), np.sin(angle)
            planes.append((cos, sin, lean, radii[0] + lean * z[0] + cos * at[0] + sin * at[1]))
        self.parts.append((Convex(planes), material))

    def beam(self, material, start, end, thickness=1.0, width=None):
        """A bar between two points; `thickness` is measured along y."""
        start, end = np.array(start, float), np.array(end, float)
        along = (end - start) / np.linalg.norm(end - start)
        across = np.cross(along, (0.001, 1, 0))
        across /= np.linalg.norm(across)
        planes = [(*along, along @ end), (*-along, -along @ start)]
        for axis, size in ((across, width or thickness), (np.cross(along, across), thickness)):
            planes += [(*side, side @ start + size / 2) for side in (axis, -axis)]
        self.parts.append((Convex(planes), material))

    def ball(self, material, center, radii):
        self.parts.append((Ball(center, radii), material))

    def shaded(self, points, sun):
        return np.any([solid.cast(points, sun)[0] > 0 for solid, _ in self.parts], axis=0)

    def render(self, shadow_index, angle=0.0, outline=True):
        """The model turned about z, and its shadow on the ground, anchored at its origin."""
        left, top = 2 * self.reach, self.height + self.reach
        x, y = grid(2 * left + self.height, top + self.reach + 2)
        x, y = x.ravel() + 0.5 - left, y.ravel() + 0.5 - top
        shape = top + self.reach + 2, -1
        ground = np.stack([y + x / 2, y - x / 2, 0 * x], 1) @ turn(angle)
        eye, sun = EYE @ turn(angle), SUN @ turn(angle)

        depth, normals, owner = np.full(x.size, NOTHING), 0 * ground, np.full(x.size, -1)
        for i, (solid, _) in enumerate(self.parts):
            distance, normal = solid.cast(ground, eye)
            nearer = distance > depth
            depth[nearer], normals[nearer], owner[nearer] = distance[nearer], normal[nearer], i
        points, seen = ground + depth[:, None] * eye, owner >= 0

        facing = normals @ sun
        lit = facing > 0.05
        lit[seen] &= ~self.shaded(points[seen] + 0.3 * normals[seen], sun)
        levels = 1.9 + 0.5 * normals[:, 2] + lit * (0.8 + 2.2 * facing)
        levels += edges(depth.reshape(shape), outline).ravel()

        pixels = np.zeros(x.size, int)
        along = np.where(abs(normals[:, 0]) > abs(normals[:, 1]), points[:, 1], points[:, 0])
        for i, (_, material) in enumerate(self.parts):
            mine = owner == i
            surface = () if isinstance(material, Ramp) else (Surface(*points[mine].T, along[mine]),)
            pixels[mine] = material(levels[mine], *surface)
        shadow = self.shaded(ground, sun) * shadow_index
        return [Frame(picture.reshape(shape), left, top).trimmed() for picture in (pixels, shadow)]


def edges(depth, outline):
    """Darkens what lies just behind a nearer solid, and the silhouette away from the sun."""
    seen = depth > NOTHING
    behind = (shift(depth, 1, 0) > depth + 3) | (shift(depth, 0, 1) > depth + 3)
    rim = ~shift(seen, -1, 0) | ~shift(seen, 0, -1)
    crest = ~shift(seen, 0, 1) | ~shift(seen, 1, 0)
    return -0.9 * behind - outline * np.where(rim, 1.3, 0.9 * crest)
