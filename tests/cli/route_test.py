"""Each move string in tests/routes/ plays its pack from a new game to every ending and secret."""
import json
import re
import unittest

from harness import TOP, Case

PLANS = sorted((TOP / "tests/routes").glob("*.plan"))


def levels_of(pack):
    return set(re.findall(r"^level = (.*?)(?:\.ini)?$", (pack / "pack.ini").read_text(), re.M))


class Routes(Case):
    def test_each_route_wins_every_level_and_meets_every_expectation(self):
        self.assertTrue(PLANS)
        for plan in PLANS:
            with self.subTest(plan.stem):
                pack = TOP / "levels" / plan.stem
                stale = f"after changing a level or a map, run: tests/routes/plot ./isyou {plan.relative_to(TOP)}"
                output = self.isyou("replay", "--json", str(pack), input=plan.with_suffix(".moves").read_text())
                # Only a few moves end a level, and the boards of the rest are slow to parse.
                ends = [json.loads(line) for line in output.stdout.splitlines() if '"outcome":"none"' not in line
                        or '"arrival"' in line]
                won = {state["level"] for state in ends if state["status"] == "won"}
                self.assertEqual(levels_of(pack) - won, set(), stale)
                expected = set(re.findall(r"^expect (\S+) (\S+)", plan.read_text(), re.M))
                self.assertTrue(expected, "a plan names its endings")
                self.assertEqual(expected - {(state["level"], state["outcome"]) for state in ends}, set(), stale)


if __name__ == "__main__":
    unittest.main()
