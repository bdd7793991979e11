"""The levels that come with the game."""
import unittest

from harness import TOP, Case


class Shipped(Case):
    def test_every_level_is_sound_and_its_solution_wins(self):
        levels = [path for path in (TOP / "levels").rglob("*.ini") if path.name != "pack.ini"]
        report = self.isyou("check", str(TOP / "levels")).stdout
        self.assertTrue(levels)
        self.assertEqual(report.count("solution wins"), len(levels), report)


if __name__ == "__main__":
    unittest.main()
