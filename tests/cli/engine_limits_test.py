"""The limits in isyou-words(7) are the engine's own constants, and it keeps them."""
import json
import re
import unittest

from harness import TOP, Case, level

ROWS = {
    "SPARE_UNITS": "Units, beyond",
    "MAX_UNITS": "Units in all",
    "MAX_READINGS": "Readings of one line",
    "MAX_LINE_TOKENS": "Words and spellings",
    "MAX_SENTENCES": "Sentences",
    "MAX_TOKENS": "Words in all",
    "MAX_STATEMENTS": "Rules as written",
    "MAX_RULES": "Rules, with",
    "TURN_BUDGET": "Small steps",
    "SPARE_ROUNDS": "Rounds",
    "MAX_CHAIN": "Links",
    "MAX_SIDE": "Cells in one fall",
    "MAX_REREADS": "Readings for WORD",
    "MAX_CONDITION_DEPTH": "Conditions",
}


class Limits(Case):
    def test_the_manual_gives_each_constant(self):
        source = "".join(path.read_text() for path in (TOP / "src/engine").rglob("*.[ch]"))
        manual = (TOP / "man/isyou-words.7").read_text()
        for constant, row in ROWS.items():
            with self.subTest(constant):
                value = re.search(rf"\b{constant} = (\d+)", source).group(1)
                stated = re.search(rf"^\.It {row}.* Ta ([\d,]+)", manual, re.M).group(1)
                self.assertEqual(stated.replace(",", ""), value)

    def after(self, text, move):
        lines = self.isyou("replay", "--json", self.write("level.ini", text), move, status=1).stdout
        return json.loads(lines.splitlines()[-1])

    def feeling_on_feeling(self, rules):
        """Each rule gives the flag MOVE if another does, so each asks the next."""
        rows = "\n".join(["FEM=M..", "......."] * rules + ["....f.."])
        text = level(rows, legend="E = text_feeling\nM = text_move").replace("B=Y.F=!", "B=Y...b")
        return self.after(text, "W")["outcome"]

    def test_conditions_nest_only_so_deep(self):
        self.assertEqual(self.feeling_on_feeling(5), "none")
        self.assertEqual(self.feeling_on_feeling(81), "loop")

    def push_round_a_torus(self, width, height):
        """The sides share no factor, so a diagonal push runs through every cell."""
        words = {"B": "baba", "=": "is", "Y": "you", "&": "and", "D": "drunker", "W": "wrap",
                 "R": "rock", "P": "push", "T": "text", "N": "not"}
        legend = "".join(f"{glyph} = rock, text_{word}\n" for glyph, word in words.items())
        rows = ["B=Y&D&W", "", "R=P&W", "", "T=NP", "b"] + [""] * (height - 6)
        board = "\n".join(row.ljust(width, "r") for row in rows)
        return self.after(f"[level]\nvery_drunk = false\n[legend]\n{legend}b = baba\nr = rock\n"
                          f"[map]\n{board}\n", "R")

    def test_a_chain_of_pushes_is_only_so_long(self):
        within = self.push_round_a_torus(31, 32)
        self.assertEqual((within["result"], within["outcome"]), ("changed", "none"))
        self.assertEqual(self.push_round_a_torus(32, 33)["outcome"], "loop")


if __name__ == "__main__":
    unittest.main()
