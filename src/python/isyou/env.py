"""Gymnasium environments. An episode is one level: 1 for a win, and otherwise no reward."""

from __future__ import annotations

import os
import string
from collections.abc import Sequence
from typing import Any, Literal

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from isyou import native
from isyou.game import Action, Game, Status
from isyou.levels import Generator, Levels, Pack
from isyou.native import Error, check, lib

Observation = Literal["grid", "text"]
Info = dict[str, Any]

STEPS = (Action.RIGHT, Action.UP, Action.LEFT, Action.DOWN, Action.WAIT)
LONGEST_TEXT = 1 << 24

# By Status.
REWARD = np.array([float(status == Status.WON) for status in Status])
TERMINATED = np.array([status in (Status.STUCK, Status.WON, Status.ENDED) for status in Status])
TRUNCATED = np.array([status == Status.OUT_OF_STEPS for status in Status])


class Rules:
    """What the two environments share: the levels, and what an agent sees and does."""

    def __init__(
        self,
        levels: Levels | str | os.PathLike[str] | None = None,
        observation: Observation = "grid",
        actions: Sequence[int] = STEPS,
        max_steps: int = 200,
        depth: int = 2,
    ) -> None:
        if observation not in ("grid", "text"):
            raise Error(f"unknown observation {observation!r}; expected 'grid' or 'text'")
        if max_steps < 1 or depth < 1:
            raise Error("max_steps and depth must be at least 1")
        self.levels = (
            Pack(levels) if isinstance(levels, (str, os.PathLike)) else levels or Generator()
        )
        self.text = observation == "text"
        self.actions = np.array([Action(action) for action in actions], np.uint8)
        self.max_steps = max_steps
        width, height = self.levels.largest
        self.shape = (height, width, depth)

    def observation_space(self) -> spaces.Space[Any]:
        if self.text:
            return spaces.Text(LONGEST_TEXT, charset=string.printable)
        return spaces.Box(0, native.THINGS - 1, (*self.shape, 2), np.uint16)

    def observe(self, game: Game) -> NDArray[np.uint16] | str:
        return str(game) if self.text else game.grid(self.shape)

    def new_game(self, rng: np.random.Generator, level: int | None = None) -> tuple[int, Game]:
        level = self.levels.pick(rng) if level is None else level
        game = self.levels.game(level)
        game.reset(int(rng.integers(1 << 32)))
        return level, game


class Env(gymnasium.Env[Any, np.int64]):
    """One game at a time. `reset(options={"level": n})` plays that level."""

    metadata = {"render_modes": ["ansi"], "render_fps": 8}  # noqa: RUF012 - Gymnasium's convention

    def __init__(self, render_mode: str | None = None, **options: Any) -> None:
        self.rules = Rules(**options)
        self.render_mode = render_mode
        self.observation_space = self.rules.observation_space()
        self.action_space = spaces.Discrete(len(self.rules.actions))
        self.game: Game | None = None
        self.steps = 0

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Any, Info]:
        super().reset(seed=seed)
        level, self.game = self.rules.new_game(self.np_random, (options or {}).get("level"))
        self.steps = 0
        return self.rules.observe(self.game), {"level": level}

    def step(self, action: int | np.int64) -> tuple[Any, float, bool, bool, Info]:
        if self.game is None:
            raise gymnasium.error.ResetNeeded
        if not 0 <= action < len(self.rules.actions):
            raise Error(f"no such action: {action}")
        status = self.game.step(int(self.rules.actions[action]))
        self.steps += 1
        over = status != Status.PLAYING
        late = not over and self.steps >= self.rules.max_steps
        return self.rules.observe(self.game), float(status == Status.WON), over, late, {}

    def render(self) -> Any:
        return str(self.game) if self.render_mode == "ansi" else None


class VectorEnv(gymnasium.vector.VectorEnv[Any, Any, Any]):
    """Many games, stepped in one call of the library. A finished game starts again on the next
    step: on a new level, or with `keep_levels` on the same one, which is much quicker."""

    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012 - Gymnasium's convention

    def __init__(self, num_envs: int = 1, keep_levels: bool = False, **options: Any) -> None:
        self.rules = Rules(**options)
        self.num_envs = num_envs
        self.keep_levels = keep_levels
        self.single_observation_space = self.rules.observation_space()
        self.single_action_space = spaces.Discrete(len(self.rules.actions))
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.levels = np.zeros(num_envs, np.int64)
        self._games: list[Game] = []
        self._handles = np.zeros(num_envs, np.uintp)
        self._statuses = np.zeros(num_envs, np.uint8)
        # The library steps the games behind their backs, so their moves are kept here for copying:
        # a ring of the latest steps, and the step at which each game began.
        self._clock = 0
        self._recent = np.zeros((self.rules.max_steps, num_envs), np.uint8)
        self._began = np.zeros(num_envs, np.int64)

    def _replace(self, index: int) -> None:
        self.levels[index], self._games[index] = self.rules.new_game(self.np_random)
        self._handles[index] = self._games[index].handle

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Any, Info]:
        super().reset(seed=seed)
        picked = [self.rules.new_game(self.np_random) for _ in range(self.num_envs)]
        self.levels[:] = [level for level, _ in picked]
        self._games = games = [game for _, game in picked]
        self._handles[:] = [game.handle for game in games]
        self._statuses[:] = Status.PLAYING
        self._began[:] = self._clock
        seen = tuple(self.rules.observe(game) for game in games)
        return seen if self.rules.text else np.stack(seen), {}

    def _step_batch(self, moves: NDArray[np.uint8], grids: NDArray[np.uint16] | None) -> None:
        result = lib.isyou_step_batch(
            self._handles.ctypes.data,
            self.num_envs,
            moves.ctypes.data,
            self.rules.max_steps,
            self._statuses.ctypes.data,
            native.Shape(*self.rules.shape),
            None if grids is None else grids.ctypes.data,
        )
        check(result, "an action does not suit its level")

    def step(self, actions: Any) -> tuple[Any, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        if not self._games:
            raise gymnasium.error.ResetNeeded
        chosen = np.asarray(actions)
        if (
            chosen.shape != (self.num_envs,)
            or chosen.min() < 0
            or chosen.max() >= len(self.rules.actions)
        ):
            raise Error(
                f"expected {self.num_envs} actions, from 0 to {len(self.rules.actions) - 1}"
            )
        moves = self.rules.actions.take(chosen)
        self._recent[self._clock % len(self._recent)] = moves
        self._clock += 1
        finished = self._statuses.nonzero()[0]
        self._began[finished] = self._clock
        for index in () if self.keep_levels else finished.tolist():
            self._replace(index)

        grids = (
            None if self.rules.text else np.empty((self.num_envs, *self.rules.shape, 2), np.uint16)
        )
        self._step_batch(moves, grids)
        seen = tuple(map(str, self._games)) if grids is None else grids
        statuses = self._statuses
        return seen, REWARD.take(statuses), TERMINATED.take(statuses), TRUNCATED.take(statuses), {}

    def __getstate__(self) -> Info:
        state = self.__dict__.copy()
        state["_games"] = [game.__reduce__()[1] for game in self._games]
        return state

    def __setstate__(self, state: Info) -> None:
        self.__dict__.update(state)
        self._games = [Game(*arguments) for arguments in state["_games"]]
        self._handles = np.zeros(self.num_envs, np.uintp)
        for index, game in enumerate(self._games):
            self._handles[index] = game.handle
            status = np.zeros(1, np.uint8)
            for clock in range(self._began[index], self._clock):
                move = self._recent[clock % len(self._recent), index:]
                handle = self._handles[index:].ctypes.data
                lib.isyou_step_batch(handle, 1, move.ctypes.data, 0, status.ctypes.data, None, None)
