"""Measures the library through the installed Python package. Times are processor time."""

import resource
import time
from collections.abc import Callable

import isyou
import numpy as np


def per_second(what: str, each: int, repeats: int, work: Callable[[int], object]) -> None:
    began = time.process_time()
    for index in range(repeats):
        work(index)
    print(f"{each * repeats / (time.process_time() - began):12,.0f} {what} a second")


def stepped(count: int, keep_levels: bool) -> Callable[[int], object]:
    env = isyou.VectorEnv(count, keep_levels=keep_levels)
    env.reset(seed=0)
    actions = np.random.default_rng(0).integers(5, size=(256, count))
    return lambda index: env.step(actions[index % len(actions)])


def live_games() -> None:
    step = stepped(10_000, keep_levels=True)
    for index in range(400):
        step(index)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
    print(f"{peak:12,} MiB for the whole process, with 10,000 games of 11x7 after 400 steps each")


def restores() -> None:
    """Between two positions: halfway through the level's solution, and the start."""
    game = isyou.Generator().game(1)
    saved = [game.clone()]
    game.play(game.solution[: len(game.solution) // 2])
    saved.append(game.clone())
    per_second("restores", 1, 500_000, lambda index: game.restore(saved[index % 2]))


def main() -> None:
    live_games()
    for count, keep in [(64, True), (256, True), (1024, True), (256, False)]:
        what = f"steps in batches of {count}, with keep_levels={keep},"
        per_second(what, count, 2_000_000 // count, stepped(count, keep))
    env = isyou.Env()
    env.reset(seed=0)
    per_second("single steps", 1, 100_000, lambda index: env.step(index % 4))
    restores()
    for changes in (1, 3):
        per_second(f"levels with changes={changes}", 1, 500, isyou.Generator(changes).text)


main()
