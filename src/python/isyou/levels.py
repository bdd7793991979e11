"""Where an environment's levels come from."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Protocol

import numpy as np

from isyou.game import Game
from isyou.native import Error, Recipe, lib, text_of

FIRST_TEST_SEED = 1_000_000_000


class Levels(Protocol):
    @property
    def largest(self) -> tuple[int, int]:
        """A width and a height that every level fits."""

    def pick(self, rng: np.random.Generator) -> int:
        """The number of a level."""

    def game(self, number: int) -> Game: ...


@dataclass(frozen=True)
class Generator:
    """Endless levels, numbered by their seeds. The options are those of isyou-generate(6)."""

    changes: int = 1
    size: tuple[int, int] | None = None
    kitchen: bool = False
    words: Sequence[str] | None = None
    test: bool = False  # pick from the test seeds, not the training seeds
    version: int = 1

    def text(self, seed: int) -> str:
        """The level file."""
        words = None if self.words is None else ",".join(self.words).encode()
        width, height = self.size or (0, 0)
        seed = seed if 0 <= seed < 2 * FIRST_TEST_SEED else -1  # a C int would wrap round
        recipe = Recipe(self.version, seed, self.changes, width, height, self.kitchen, words)
        return text_of(lib.isyou_generate, recipe)

    @cached_property
    def largest(self) -> tuple[int, int]:
        return self.game(0).size

    def pick(self, rng: np.random.Generator) -> int:
        return int(rng.integers(FIRST_TEST_SEED)) + FIRST_TEST_SEED * self.test

    def game(self, number: int) -> Game:
        return Game(self.text(number))


class Pack:
    """The solo levels of a pack or a folder, or one level, numbered from 0. A path that does not
    exist is looked for among the game's own, such as "classic"."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        shipped = Path(__file__).with_name("levels") / path
        found = shipped if not os.path.exists(path) and shipped.exists() else Path(path)
        self.paths: list[str] = []
        self.largest = (0, 0)
        for level in text_of(lib.isyou_list, os.fsencode(found.absolute())).splitlines():
            game = Game(level)
            if not game.seats:
                self.paths.append(level)
                self.largest = (
                    max(self.largest[0], game.size[0]),
                    max(self.largest[1], game.size[1]),
                )
        if not self.paths:
            raise Error(f"{path} has no solo level")

    def pick(self, rng: np.random.Generator) -> int:
        return int(rng.integers(len(self.paths)))

    def game(self, number: int) -> Game:
        return Game(self.paths[number])
