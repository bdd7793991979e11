"""libisyou's functions, as isyou.h declares them."""

import ctypes
from collections.abc import Callable
from ctypes import POINTER, c_char_p, c_double, c_int, c_size_t, c_uint32, c_uint64, c_void_p
from pathlib import Path

BAD_ARGUMENT, NO_MEMORY, BAD_FILE, UNSOLVABLE, GAVE_UP = range(-1, -6, -1)
STATUS, WIDTH, HEIGHT, SEATS, TURNS, BONUSES = range(6)
THINGS = 2048
FACING, CUT, COOKED = 3, 4, 8


class Error(ValueError):
    """A level, a move or an option that the library refuses."""


class Recipe(ctypes.Structure):
    _fields_ = (
        *((name, c_int) for name in ("version", "seed", "changes", "width", "height", "kitchen")),
        ("words", c_char_p),
    )


class Shape(ctypes.Structure):
    _fields_ = (("height", c_int), ("width", c_int), ("depth", c_int))


def _load() -> ctypes.CDLL:
    library = ctypes.CDLL(str(Path(__file__).with_name("libisyou.so")))
    game, text = c_void_p, (c_char_p, c_size_t)
    signatures = {
        "open": (game, c_char_p, *text),
        "parse": (game, *text, *text),
        "close": (None, game),
        "list": (c_int, c_char_p, *text),
        "generate": (c_int, POINTER(Recipe), *text),
        "step": (c_int, game, c_int),
        "play": (c_int, game, c_char_p),
        "reset": (c_int, game),
        "seed": (c_int, game, c_uint32),
        "clone": (game, game),
        "restore": (c_int, game, game),
        "solve": (c_int, game, c_double, *text),
        "get": (c_int, game, c_int),
        "hash": (c_uint64, game),
        "rules": (c_int, game, *text),
        "solution": (c_int, game, *text),
        "id": (c_int, game, c_char_p),
        "name": (c_char_p, game, c_int),
        "units": (c_int, game, c_void_p, c_int),
        "grid": (c_int, game, POINTER(Shape), c_void_p),
        "step_batch": (c_int, c_void_p, c_int, c_void_p, c_int, c_void_p, POINTER(Shape), c_void_p),
    }
    for name, (result, *arguments) in signatures.items():
        function = getattr(library, "isyou_" + name)
        function.restype, function.argtypes = result, arguments
    return library


lib = _load()


def check(result: int, reason: str) -> int:
    if result == NO_MEMORY:
        raise MemoryError
    if result < 0:
        raise Error(reason)
    return result


def read_text(
    function: Callable[..., int], *arguments: object, size: int = 4096
) -> tuple[int, str]:
    """Calls a function that works like snprintf, again if the text was cut short."""
    buffer = ctypes.create_string_buffer(size)
    result = function(*arguments, buffer, size)
    if result >= size:
        return read_text(function, *arguments, size=result + 1)
    return result, buffer.value.decode(errors="surrogateescape")


def text_of(function: Callable[..., int], *arguments: object) -> str:
    result, text = read_text(function, *arguments)
    check(result, text)
    return text
