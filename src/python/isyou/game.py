"""One game."""

from __future__ import annotations

import ctypes
import os
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from isyou import native
from isyou.native import Error, check, lib, text_of

__all__ = ["Action", "Error", "Game", "Status", "Unit"]

Action = IntEnum(
    "Action", "RIGHT UP LEFT DOWN RIGHT2 UP2 LEFT2 DOWN2 WAIT UNDO REDO RESTART LEAVE JOIN", start=0
)
Status = IntEnum("Status", "PLAYING STUCK WON ENDED OUT_OF_STEPS", start=0)

LONGEST_ANSWER = 1 << 18  # bytes; with less room the search might have to be run again


class Unit(NamedTuple):
    x: int
    y: int
    name: str  # as in a level file: "rock", "text_rock"
    facing: str
    cut: bool
    cooked: bool


class Game:
    """A level in play. It can be copied, and pickled: unpickling plays its moves again."""

    handle: int = 0

    def __init__(self, level: str | os.PathLike[str], seed: int | None = None) -> None:
        """`level` is the path of a level, or the text of one."""
        error = ctypes.create_string_buffer(1024)
        if isinstance(level, str) and "\n" in level:
            text = level.encode()
            self.handle = lib.isyou_parse(text, len(text), error, len(error))
        else:
            level = os.path.abspath(level) if os.path.exists(level) else level
            self.handle = lib.isyou_open(os.fsencode(level), error, len(error))
        if not self.handle:
            raise Error(error.value.decode(errors="replace"))
        self.level = level
        self._seed: int | None = None
        self._moves: list[int | str] = []
        if seed is not None:
            self.reset(seed)

    def __del__(self) -> None:
        if self.handle:
            lib.isyou_close(self.handle)

    def step(self, action: int, seat: int = 0) -> Status:
        known = 0 <= action < len(Action) and 0 <= seat < 8
        move = int(action | seat << 4) if known else -1
        check(lib.isyou_step(self.handle, move), "no such action or seat in this level")
        self._moves.append(move)
        return self.status

    def play(self, moves: str) -> Status:
        """Plays a move string, or none of it if it is malformed."""
        check(lib.isyou_play(self.handle, moves.encode()), f"not a move string: {moves[:60]!r}")
        self._moves.append(moves)
        return self.status

    def reset(self, seed: int | None = None) -> None:
        """Back to the start, with nothing to undo. A seed replaces the level's own."""
        if seed is None:
            check(lib.isyou_reset(self.handle), "")
        else:
            check(lib.isyou_seed(self.handle, seed), "")
            self._seed = seed
        self._moves = []

    def clone(self) -> Game:
        clone = Game.__new__(Game)
        handle = lib.isyou_clone(self.handle)
        if not handle:
            raise MemoryError
        clone.__dict__.update(self.__dict__, handle=handle, _moves=self._moves.copy())
        return clone

    def restore(self, saved: Game) -> None:
        """Goes to where another game of the same level and seed stands."""
        check(lib.isyou_restore(self.handle, saved.handle), "that game has another level or seed")
        self._moves = saved._moves.copy()

    def __copy__(self) -> Game:
        return self.clone()

    def __deepcopy__(self, memo: object) -> Game:
        return self.clone()

    def __reduce__(self) -> tuple[object, ...]:
        return Game, (self.level, self._seed), self._moves

    def __setstate__(self, moves: list[int | str]) -> None:
        for move in moves:
            if isinstance(move, str):
                self.play(move)
            else:
                self.step(move & 15, move >> 4)

    def _get(self, what: int) -> int:
        return int(lib.isyou_get(self.handle, what))

    @property
    def status(self) -> Status:
        return Status(self._get(native.STATUS))

    @property
    def size(self) -> tuple[int, int]:
        """The width and the height."""
        return self._get(native.WIDTH), self._get(native.HEIGHT)

    @property
    def seats(self) -> int:
        """0 unless it is a co-op level."""
        return self._get(native.SEATS)

    @property
    def solution(self) -> str:
        """The level file's own, from the start."""
        return text_of(lib.isyou_solution, self.handle)

    def hash(self) -> int:
        return int(lib.isyou_hash(self.handle))

    def rules(self) -> list[str]:
        return text_of(lib.isyou_rules, self.handle).splitlines()

    def thing(self, name: str) -> int:
        """The number by which a grid shows "rock" or "text_rock"."""
        word = name.removeprefix("text_")
        return 2 * check(lib.isyou_id(self.handle, word.encode()), f"unknown: {name}") + (
            word != name
        )

    def units(self) -> list[Unit]:
        found = np.empty((lib.isyou_units(self.handle, None, 0), 4), np.uint16)
        lib.isyou_units(self.handle, found.ctypes.data, len(found))
        return [
            Unit(
                x,
                y,
                "text_" * (thing % 2) + lib.isyou_name(self.handle, thing // 2).decode(),
                Action(state & native.FACING).name.lower(),
                bool(state & native.CUT),
                bool(state & native.COOKED),
            )
            for thing, state, x, y in found.tolist()
        ]

    def grid(self, shape: tuple[int, int, int]) -> NDArray[np.uint16]:
        """For each of (height, width, depth), a thing and its state. See isyou_grid in isyou(3)."""
        grid = np.empty((*shape, 2), np.uint16)
        filled = lib.isyou_grid(self.handle, native.Shape(*shape), grid.ctypes.data)
        check(filled, f"a board of {self.size} does not fit a grid of {shape}")
        return grid

    def solve(self, seconds: float = 10) -> str | None:
        """Moves that win from here; None if there are none, or none were found in time."""
        result, moves = native.read_text(lib.isyou_solve, self.handle, seconds, size=LONGEST_ANSWER)
        if result in (native.UNSOLVABLE, native.GAVE_UP):
            return None
        check(result, "the time must be above 0")
        return moves

    def __str__(self) -> str:
        """The board, with words in capitals and a stack joined by +, and then the rules."""
        width, height = self.size
        cells: list[list[list[str]]] = [[[] for _ in range(width)] for _ in range(height)]
        for unit in self.units():
            word = unit.name.removeprefix("text_")
            name = word.upper() if word != unit.name else word
            name += ":cut" * unit.cut + ":cooked" * unit.cooked
            cells[unit.y][unit.x].append(name + f":{unit.facing}" * (unit.facing != "right"))
        rows = [["+".join(cell) or "." for cell in row] for row in cells]
        widths = [max(len(row[x]) for row in rows) for x in range(width)]
        board = (" ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
        return "\n".join([*board, "", "Rules:", *self.rules()])
