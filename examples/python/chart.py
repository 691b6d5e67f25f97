"""Draws a bar chart with libweft, through ctypes alone.

Usage: chart.py PICTURE.png [LIBRARY]
"""

import ctypes
import ctypes.util
import os
import sys
from ctypes import POINTER, c_bool, c_char_p, c_float, c_int, c_uint32, c_void_p
from typing import Any

WIDTH, HEIGHT = 320, 180
RAINFALL = {"Mon": 30, "Tue": 75, "Wed": 110, "Thu": 55, "Fri": 90}
FORMAT_RGBA32 = 2


class Pixels(ctypes.Structure):
    """WeftPixels. Public structs never change, so a copy of one stays right."""

    _fields_ = [("data", c_void_p), ("width", c_int), ("height", c_int), ("pitch", c_int),
                ("format", c_int), ("palette", c_void_p), ("layout", c_void_p)]


class Area(ctypes.Structure):
    """WeftArea."""

    _fields_ = [("x", c_float), ("y", c_float), ("width", c_float), ("height", c_float)]


# The result and the arguments of each call. Without them, ctypes cuts pointers to an int.
SIGNATURES: dict[str, tuple[Any, list[Any]]] = {
    "weft_error": (c_char_p, []),
    "weft_canvas_create": (c_void_p, [POINTER(Pixels), c_void_p]),
    "weft_canvas_destroy": (None, [c_void_p]),
    "weft_canvas_save_png": (c_int, [c_void_p, c_char_p]),
    "weft_begin": (c_int, [c_void_p]),
    "weft_end": (c_int, [c_void_p]),
    "weft_clear": (None, [c_void_p, c_uint32]),
    "weft_set_antialias": (None, [c_void_p, c_bool]),
    "weft_fill_rounded_rect": (None, [c_void_p, Area, c_float, c_uint32]),
    "weft_draw_label": (None, [c_void_p, c_float, c_float, c_uint32, c_char_p]),
}


class WeftError(Exception):
    """A call failed. The message is weft_error()'s."""


def load(path: str) -> ctypes.CDLL:
    weft = ctypes.CDLL(path)
    for name, (result, arguments) in SIGNATURES.items():
        function = getattr(weft, name)
        function.restype, function.argtypes = result, arguments
    return weft


def require(weft: ctypes.CDLL, succeeded: bool) -> None:
    if not succeeded:
        raise WeftError(weft.weft_error().decode(errors="replace"))


def draw_label(weft: ctypes.CDLL, canvas: int, x: float, y: float, text: str) -> None:
    # The call formats as printf does, so the text is an argument and never the format.
    weft.weft_draw_label(canvas, x, y, 0xFFFFFFFF, b"%s", text.encode())


def draw_chart(weft: ctypes.CDLL, canvas: int) -> None:
    require(weft, weft.weft_begin(canvas) == 0)
    weft.weft_clear(canvas, 0xFF203040)
    weft.weft_set_antialias(canvas, True)
    draw_label(weft, canvas, 20, 10, "Rainfall, as % of a usual day")
    for place, (day, amount) in enumerate(RAINFALL.items()):
        x = 20 + 58 * place
        weft.weft_fill_rounded_rect(canvas, Area(x, 150 - amount, 48, amount), 6, 0xFF40A0FF)
        draw_label(weft, canvas, x + 15, 158, day)
    require(weft, weft.weft_end(canvas) == 0)


def save_chart(weft: ctypes.CDLL, path: str) -> None:
    # Weft draws straight into Python's memory, which must outlive the canvas.
    rgba = ctypes.create_string_buffer(WIDTH * HEIGHT * 4)
    target = Pixels(ctypes.addressof(rgba), WIDTH, HEIGHT, WIDTH * 4, FORMAT_RGBA32)
    canvas = weft.weft_canvas_create(target, None)
    require(weft, canvas is not None)
    try:
        draw_chart(weft, canvas)
        require(weft, weft.weft_canvas_save_png(canvas, os.fsencode(path)) == 0)
    finally:
        weft.weft_canvas_destroy(canvas)


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    library = sys.argv[2] if len(sys.argv) == 3 else ctypes.util.find_library("weft")
    if library is None:
        sys.exit("libweft is not installed: give its path, such as build/libweft.so")
    try:
        save_chart(load(library), sys.argv[1])
    except (OSError, WeftError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
