"""The installed Python package. .ci/python runs this from outside the checkout."""

import copy
import pickle
import re
import subprocess
import sys
import tempfile
import unittest
import warnings
from pathlib import Path

import gymnasium
import isyou
import numpy as np
from gymnasium.utils.env_checker import check_env
from isyou import Action, Game, Generator, Status

TOP = Path(__file__).resolve().parents[2]
ID = "isyou/IsYou-v0"
LEVEL = """[legend]
B = text_baba
= = text_is
Y = text_you
F = text_flag
! = text_win
b = baba
f = flag
[map]
B=Y.F=!
b.f....
"""
CHANCY = LEVEL.replace("text_win", "text_chill") + ".......\n" * 5


def round_trip(thing):
    return pickle.loads(pickle.dumps(thing))


class Games(unittest.TestCase):
    def test_play_undo_and_read(self):
        game = Game(LEVEL)
        start = game.hash()
        self.assertEqual(game.size, (7, 2))
        self.assertIn("FLAG IS WIN", game.rules())
        self.assertEqual(game.step(Action.RIGHT), Status.PLAYING)
        self.assertIn(isyou.Unit(1, 1, "baba", "right", False, False), game.units())
        self.assertEqual(game.solve(), "R")
        self.assertEqual(game.play("R"), Status.WON)
        self.assertEqual(str(game).splitlines()[1].split(), [".", ".", "baba+flag", *"...."])
        grid = game.grid((3, 8, 2))
        self.assertEqual(grid[1, 2, :, 0].tolist(), [game.thing("flag"), game.thing("baba")])
        self.assertEqual(grid[0, 0, 0, 0], game.thing("text_baba"))
        game.play("Z2")
        self.assertEqual(game.hash(), start)

    def test_copies_and_pickles_go_on_alike(self):
        game = Game(CHANCY, seed=5)
        game.play("W3")
        game.step(Action.DOWN)
        saved = game.clone()
        others = [copy.copy(game), copy.deepcopy(game), round_trip(game)]
        game.play("W9Z11")
        for other in others:
            other.play("W9Z11")
            self.assertEqual(other.units(), game.units())
        game.restore(saved)
        self.assertEqual(round_trip(game).units(), saved.units())

    def test_what_is_refused(self):
        game = Game(LEVEL)
        for clue, call in [
            ("cannot open", lambda: Game("no-such-level.ini")),
            ("text_win", lambda: Game(LEVEL.replace("text_win", "text_wim"))),
            ("move string", lambda: game.play("R?")),
            ("action", lambda: game.step(99)),
            ("seat", lambda: game.step(Action.UP, seat=1)),
            ("another level", lambda: game.restore(Game(CHANCY))),
            ("does not fit", lambda: game.grid((1, 1, 1))),
            ("7 to 40", lambda: Generator(size=(3, 3)).text(0)),
            ("seed", lambda: Generator().text(1 << 32)),
            ("observation", lambda: isyou.Env(observation="pixels")),
        ]:
            with self.subTest(clue), self.assertRaisesRegex(isyou.Error, clue):
                call()
        self.assertEqual(game.units(), Game(LEVEL).units())


class Environments(unittest.TestCase):
    def test_gymnasium_s_checker(self):
        kitchens = Generator(kitchen=True, changes=2)
        for options in [{}, {"observation": "text"}, {"levels": "classic"}, {"levels": kitchens}]:
            with self.subTest(options), warnings.catch_warnings():
                warnings.simplefilter("error")
                check_env(gymnasium.make(ID, **options).unwrapped)

    def test_a_solution_earns_the_one_reward(self):
        env = gymnasium.make(ID, levels=Generator(changes=2, test=True))
        _, info = env.reset(seed=3)
        self.assertGreaterEqual(info["level"], isyou.FIRST_TEST_SEED)
        runs = re.findall(r"(\D)(\d*)", env.unwrapped.game.solution)
        steps = [env.step("RULD".index(key)) for key, count in runs for _ in range(int(count or 1))]
        self.assertEqual([step[1:4] for step in steps[:-1]], [(0, False, False)] * (len(steps) - 1))
        self.assertEqual(steps[-1][1:4], (1, True, False))

    def test_a_vector_over_a_folder_resets_on_the_next_step(self):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "one.ini").write_text(LEVEL)
            for keep in (False, True):
                env = gymnasium.make_vec(ID, 2, levels=folder, max_steps=3, keep_levels=keep)
                start, _ = env.reset(seed=0)
                steps = [env.step([0, 4]) for _ in range(4)]
                self.assertEqual(
                    [step[1].tolist() for step in steps], [[0, 0], [1, 0], *[[0, 0]] * 2]
                )
                self.assertEqual(steps[1][2].tolist(), [True, False])
                self.assertEqual(steps[2][3].tolist(), [False, True])
                np.testing.assert_array_equal(steps[2][0][0], start[0])
                np.testing.assert_array_equal(steps[3][0][1], start[1])

    def test_seeds_repeat_and_copies_go_on_alike(self):
        makers = [
            lambda: isyou.Env(),
            lambda: isyou.VectorEnv(8, max_steps=7),
            lambda: isyou.VectorEnv(8, max_steps=7, keep_levels=True, observation="text"),
        ]
        for make in makers:
            env, twin = make(), make()
            env.action_space.seed(1)
            np.testing.assert_equal(env.reset(seed=9), twin.reset(seed=9))
            for step in range(30):
                twin = (round_trip if step % 2 else copy.deepcopy)(twin)
                action = env.action_space.sample()
                seen = env.step(action)
                np.testing.assert_equal(seen, twin.step(action))
                self.assertIn(seen[0], env.observation_space)

    def test_the_manual_s_example(self):
        page = (TOP / "man/isyou-python.7").read_text()
        (example,) = re.findall(r"^\.Bd -literal[^\n]*\n(.*?)^\.Ed", page, re.M | re.S)
        printed = subprocess.check_output([sys.executable, "-c", example], text=True)
        self.assertIn("wins by chance", printed)
        self.assertTrue(printed.endswith("WON\n"))


if __name__ == "__main__":
    unittest.main()
