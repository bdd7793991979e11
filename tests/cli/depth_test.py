"""A word level that names its idea in an `; idea:` comment takes several steps, none of them long."""
import json
import re
import unittest

from harness import TOP, Case, level

FEWEST_RULE_SETS = 3
MOST_MOVES_PER_SET = 20


def comment(text, key):
    match = re.search(rf"^; {key}: *(.*)", text, re.M)
    return match[1] if match else ""


def deep_levels():
    for path in sorted((TOP / "levels").rglob("*.ini")):
        text = path.read_text()
        if comment(text, "idea") and not re.search(r"^rules = kitchen", text, re.M):
            yield path, text


class Depth(Case):
    def measure(self, path, moves):
        """The number of moves, and of distinct sets of rules that they reach besides the first."""
        states = [json.loads(line) for line in self.isyou("replay", "--json", str(path), moves).stdout.splitlines()]
        rule_sets = {frozenset(state["rules"]) for state in states}
        return len(states) - 1, len(rule_sets) - 1

    def test_a_set_of_rules_counts_once_and_the_first_not_at_all(self):
        path = self.write("a.ini", level("b.f....\n..F=!..\n......."))
        self.assertEqual(self.measure(path, "R2"), (2, 0))
        path = self.write("b.ini", level(".......\n.bR=P..\n......f", legend="R = text_rock\nP = text_push"))
        self.assertEqual(self.measure(path, "URDZDZR4D2"), (12, 1))

    def test_each_solution_passes_through_enough_sets_of_rules(self):
        for path, text in deep_levels():
            with self.subTest(path.name):
                self.assertTrue(comment(text, "lure"), "a level with an idea names its lure")
                moves, rule_sets = self.measure(path, re.search(r"^solution = (.*)", text, re.M)[1])
                self.assertGreaterEqual(rule_sets, FEWEST_RULE_SETS)
                self.assertLessEqual(moves, MOST_MOVES_PER_SET * rule_sets)


if __name__ == "__main__":
    unittest.main()
