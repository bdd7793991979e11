"""isyou check."""
import re
import unittest

from harness import Case, level


class Levels(Case):
    def check(self, text, *options, status=0):
        return self.isyou("check", *options, self.write("a.ini", text), status=status).stderr

    def test_a_sound_level(self):
        done = self.isyou("check", self.write("a.ini", level(keys="solution = R3")))
        self.assertEqual(done.stderr, "")
        self.assertEqual(done.stdout, "a.ini: ok, the solution wins in 3 moves\n"
                                      "1 level: 0 errors, 0 warnings\n")
        self.assertEqual(self.isyou("check", "--quiet", "a.ini").stdout, "")

    def test_every_error_comes_at_once(self):
        errors = self.check(level("b.q", keys="seed = x", legend="p = text_psh"), status=1)
        self.assertEqual(re.findall(r"^a.ini:(\d+:\d+): ", errors, re.M),
                         ["2:8", "11:5", "14:3", "14:4"])

    def test_a_bad_solution_names_its_move(self):
        for solution, message in [
            ("R4", "2:12: the solution wins at move 3 of 4"),
            ("R2", "2:12: the solution does not win: it is still playing after move 2, its last\n"),
            ("R D R", "2:14: the solution does not win: it is still playing after move 3, its last; "
                      "it first got stuck at move 2 (D)"),
            ("R\n   Rq", "3:5: in the solution, 'q' is not a move"),
            ("# none", "2:12: the solution has no moves"),
            ("R1000000" * 5, "2:44: the solution is too long"),
        ]:
            self.assertIn(message, self.check(level(keys=f"solution = {solution}"), status=1))

    def test_a_solution_that_loses_the_player(self):
        text = level("...f...\nB=Y....\nb......", keys="solution = WUR").replace("B=Y.F", "....F")
        self.assertIn("2:13: the solution does not win: it is stuck at move 2 (U) of 3: "
                      "nothing is YOU", self.check(text, status=1))

    def test_warnings_do_not_fail(self):
        for text, message in [
            (level(keys="colour = red"), "2:1: warning: unknown key 'colour'"),
            (level(legend="r = rock"), "11:1: warning: unused glyph: 'r'"),
            (level().replace("B=Y.", "B=.Y"), "13:1: warning: nothing is YOU at the start"),
            (level().replace("F=!", "F=B"), "warning: there is no way to win"),
            (level("b..f..w", legend="w = text_wob:inert"), "warning: 'text_wob' is inert"),
            (level("b..f..y", legend="y = floor_you"), "does nothing without 'rules = kitchen'"),
            (level("b..f.2p", legend="p = player2\n2 = text_player2"), "seat 1 of 2 has no"),
            (level("b" + "." * 39).replace("F=!", "F=!" + "." * 33),
             "the board, at 40x2, is too large for whole words at 80x24"),
            ("[level]\nrules = kitchen\n[legend]\ne = egg\n[map]\ne", "there is no floor_win"),
        ]:
            self.assertIn(message, self.check(text))
            self.check(text, "--strict", status=1)

    def test_what_is_meant_gets_no_warning(self):
        self.assertEqual(self.check(level("b..f..C", legend="C = text_zorp\nc = zorp")), "")
        spelled = level("b.f.win", legend="w = text_w\ni = text_i\nn = text_n")
        self.assertNotIn("no way to win", self.check(spelled.replace("F=!", "F=.")))

    def test_solve_finds_a_shorter_solution_and_spare_words(self):
        text = level("b..f...\n......S", keys="solution = DR3U", legend="S = text_stop")
        self.assertEqual(self.check(text, "--solve", "--time", "600").splitlines(), [
            "a.ini:2:12: warning: a shorter solution than these 5 moves has 3, "
            "the fewest possible: R3",
            "a.ini:15:7: note: 'text_stop' is never needed: the 3-move solution wins without it"])

    def test_solve_confirms_supplies_or_refutes(self):
        options = "--solve", "--time=600"
        self.assertIn("no solution has fewer", self.check(level(keys="solution = R3"), *options))
        self.assertIn("the solver wins in 3 moves", self.check(level(), *options))
        self.assertIn("proven unsolvable", self.check(level("b......"), *options, status=1))


class Folders(Case):
    def test_folders_are_searched_in_natural_order(self):
        for name in ("p/10.ini", "p/2.INI", "p/w/deep/1.ini"):
            self.write(name, level())
        for name in ("p/notes.txt", "p/.hidden.ini", "p/desktop.ini"):
            self.write(name, "not a level")
        (self.folder / "p/w/circle").symlink_to("..")
        self.assertEqual(re.findall(r"^(.*): ok", self.isyou("check", "p").stdout, re.M),
                         ["p/2.INI", "p/10.ini", "p/w/deep/1.ini"])

    def test_a_pack_file_must_match_its_folder(self):
        self.write("p/a.ini", level())
        self.write("p/b.ini", level())
        self.write("p/pack.ini", "[pack]\nlevel = a\nlevel = gone\n")
        for path in ("p", "p/pack.ini"):
            errors = self.isyou("check", path, status=1).stderr
            self.assertIn("p/pack.ini:3:9: there is no file 'gone.ini'", errors)
            self.assertIn("p/pack.ini: warning: 'b.ini' is not listed", errors)

    def test_nothing_to_check_is_no_success(self):
        self.assertIn("no levels here", self.isyou("check", ".", status=1).stderr)
        done = self.isyou("check", "gone.ini", self.write("a.ini", level()), status=2)
        self.assertIn("gone.ini: cannot open", done.stderr)
        self.assertIn("a.ini: ok", done.stdout)


if __name__ == "__main__":
    unittest.main()
