"""isyou for Python: games over libisyou, and Gymnasium environments. See isyou-python(7)."""

import gymnasium

from isyou.env import Env, VectorEnv
from isyou.game import Action, Error, Game, Status, Unit
from isyou.levels import FIRST_TEST_SEED, Generator, Pack

__all__ = [
    "FIRST_TEST_SEED",
    "Action",
    "Env",
    "Error",
    "Game",
    "Generator",
    "Pack",
    "Status",
    "Unit",
    "VectorEnv",
]

gymnasium.register("isyou/IsYou-v0", "isyou.env:Env", vector_entry_point="isyou.env:VectorEnv")
