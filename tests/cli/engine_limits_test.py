"""The limits in isyou-words(7) are the engine's own constants."""
import re
import unittest

from harness import TOP

ROWS = {
    "SPARE_UNITS": "Units, beyond",
    "MAX_UNITS": "Units in all",
    "MAX_READINGS": "Readings of one line",
    "MAX_LINE_TOKENS": "Words and spellings",
    "MAX_SENTENCES": "Sentences",
    "MAX_TOKENS": "Words in all",
    "MAX_STATEMENTS": "Rules as written",
    "MAX_RULES": "Rules, with",
    "FULL_TANK": "Small steps",
    "SPARE_ROUNDS": "Rounds",
    "MAX_CHAIN": "Links",
    "MAX_SIDE": "Cells in one fall",
    "MAX_REREADS": "Readings for WORD",
    "MAX_CONDITION_DEPTH": "Conditions",
}


class Limits(unittest.TestCase):
    def test_the_manual_gives_each_constant(self):
        source = "".join(path.read_text() for path in (TOP / "src/engine").rglob("*.[ch]"))
        manual = (TOP / "man/isyou-words.7").read_text()
        for constant, row in ROWS.items():
            with self.subTest(constant):
                value = re.search(rf"\b{constant} = (\d+)", source).group(1)
                stated = re.search(rf"^\.It {row}.* Ta ([\d,]+)", manual, re.M).group(1)
                self.assertEqual(stated.replace(",", ""), value)


if __name__ == "__main__":
    unittest.main()
