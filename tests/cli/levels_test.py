"""The levels that come with the game."""
import re
import sys
import unittest

from harness import TOP, Case

sys.path.append(str(TOP / "tests/bench"))
from needs import needs, without

LEVELS = sorted(path for path in (TOP / "levels").rglob("*.ini") if path.name not in ("pack.ini", "map.ini"))


class Shipped(Case):
    def test_every_level_is_sound_and_its_solution_wins(self):
        report = self.isyou("check", str(TOP / "levels")).stdout
        self.assertTrue(LEVELS)
        self.assertEqual(report.count("solution wins"), len(LEVELS), report)

    def test_every_level_names_what_it_needs_and_its_solution_fails_without_that(self):
        for path in LEVELS:
            with self.subTest(path.name):
                text = path.read_text()
                solution = re.search(r"^solution = (.*)", text, re.M)[1]
                self.assertTrue(needs(text))
                for thing in needs(text):
                    self.isyou("replay", self.write("less.ini", without(text, thing)), solution, status=1)


if __name__ == "__main__":
    unittest.main()
