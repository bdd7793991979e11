"""Levels and clients from release 1.0.0 work as they did, whatever words have been added since."""
import json
import unittest
import zlib

from coop import Bot, CoopCase
from harness import TOP, Case, level

NEWER = """0 9 3d cursor feel flat ignores itself line means party pet play portal sad seenby select
sharp wonder""".split()


class Levels(Case):
    def last_state(self, rows, legend, moves, status=1):
        name = self.write("old.ini", level(rows, legend=legend))
        done = self.isyou("replay", "--json", name, moves, status=status)
        return json.loads(done.stdout.splitlines()[-1])

    def test_an_object_may_have_the_name_and_makes_a_noun_of_its_word(self):
        for name in NEWER:
            for mark in "", ":inert":
                with self.subTest(name + mark):
                    legend = f"o = {name}\nO = text_{name}{mark}\n"
                    state = self.last_state("O=Y....\n....o.f", legend, "R2", status=0)
                    self.assertIn(f"{name.upper()} IS YOU", state["rules"])

    def test_an_inert_word_of_that_name_makes_no_rule(self):
        for name in NEWER:
            with self.subTest(name):
                state = self.last_state("F=O.O=Y\nb.....f", f"O = text_{name}:inert\n", "R")
                self.assertEqual(state["rules"], ["BABA IS YOU", "FLAG IS WIN"])

    def test_a_cursor_is_no_player_in_a_level_that_is_no_map(self):
        self.assertEqual(self.last_state("o......", "o = cursor\n", "R")["status"], "stuck")


class Shipped(Case):
    def test_each_released_level_keeps_its_path_name_and_board(self):
        for line in (TOP / "tests/compat/levels-1.txt").read_text().splitlines()[1:]:
            path, digest = line.split()
            with self.subTest(path):
                name = self.isyou("replay", path, "", status=1).stdout.splitlines()[0]
                board = self.isyou("replay", "--trace", path, "", status=1).stdout
                self.assertEqual(f"{zlib.crc32((name + board).encode()):08x}", digest)


class Clients(CoopCase):
    def arrive(self, rows, legend, name="ada"):
        self.serve(level=self.write("new.ini", level(rows, legend=legend)))
        return self.seated(name)

    def words(self, bot):
        return [line for line in bot.seen if line.startswith("word ")]

    def test_newer_words_are_introduced_before_their_units(self):
        bot = self.arrive("b.Pl...", "P = text_portal\nl = line\n")
        self.assertEqual(self.words(bot), ["word text_portal:inert portal", "word line line"])
        first_unit = next(i for i, line in enumerate(bot.seen) if line.startswith("unit "))
        self.assertLess(bot.seen.index("word line line"), first_unit)

    def test_so_is_one_that_first_appears_in_play(self):
        legend = "W = text_write\nP = text_p\nE = text_e\nT = text_t\n"
        bot = self.arrive("FWPET..\nb.....f", legend)
        self.assertEqual(self.words(bot), [])
        bot.send("move W")
        bot.expect("word text_pet:inert pet")
        bot.expect(" text_pet ")
        watcher = Bot(self, "hello 1 bob", "watch")
        watcher.expect("word text_pet:inert pet")

    def test_a_client_that_has_the_word_keeps_its_meaning(self):
        self.serve(level=self.write("new.ini", level("F=P....\nb.....f", legend="P = text_portal\n")))
        ada = self.join("ada")
        ada.expect("FLAG IS PORTAL")
        ada.send("word portal")
        ada.expect("PORTAL, property")

    def test_a_player_may_be_named_like_a_newer_word_that_is_not_on_the_board(self):
        self.assertIn("seat 1 taken pet", self.arrive("b.....f", "", name="pet").seen)


if __name__ == "__main__":
    unittest.main()
