"""The line-by-line game through a pipe, and the wins and config commands."""
import os
import unittest

from harness import TOP, Case, level


class Plain(Case):
    def run_isyou(self, *arguments, locale="C.UTF-8", **options):
        env = {**os.environ, "HOME": str(self.folder), "LC_ALL": locale,
               "ISYOU_LEVELS": str(TOP / "tests/screen/packs")}
        return self.isyou(*arguments, env=env, **options)

    def play(self, *lines, at=("first",), **options):
        return self.run_isyou("--plain", *at, input="\n".join(lines), **options).stdout

    def assert_in_order(self, text, *parts):
        for part in parts:
            self.assertIn(part, text)
            text = text[text.index(part) + len(part):]

    def test_prints_the_board_and_rules(self):
        self.assert_in_order(self.play(), "First 1: A Stroll.",
                             "  1 BABA IS   YOU  .    FLAG IS   WIN\n",
                             "  3 baba .    .    .    flag .    .\n",
                             "Rules: BABA IS YOU, FLAG IS WIN.", "You are baba at column 1, row 3.")

    def test_names_are_cut_only_when_the_line_is_full(self):
        def board(row):
            text = level(row, legend="* = flower\n").replace("F=!\n", "F=!.....\n")
            return self.play(at=[self.write("a.ini", text)])

        roomy = board("b..*........")
        self.assertIn("  2 baba .  .   flower .    .", roomy)
        self.assertNotIn("Key:", roomy)
        self.assertIn("Key: flowe=flower.", board("b" + "*" * 11))

    def test_tells_what_each_move_did(self):
        text = self.play("brief", "right r2", "undo", "Y", "wait", "D2", at=["first/pond"])
        self.assert_in_order(text, "Baba moved right to column 2, row 3.",
                             "Rock moved right to column 5, row 3.", " sank.", "Undone.", "Redone.",
                             "You waited.", "The word PUSH moved down", "ROCK IS PUSH broken.")
        self.assertEqual(text.count("Rules:"), 1)

    def test_looking_around(self):
        text = self.play("look", "inspect 1 3", "word push", "word diagonal", "inspect 9 9", "hint")
        self.assert_in_order(text, "Row 3: 1 baba; 5 flag.", "Baba, facing right.", "BABA IS YOU",
                             "YOU: You move it.", "PUSH, property:", "DRUNKER", "column from 1 to 7",
                             "Hint: The flag is to your right.")

    def test_help_explains_the_game_that_is_open(self):
        self.assertIn("The rules lie on the board as words", self.play("help"))
        text = self.play("help", at=[str(TOP / "levels/kitchen/prep/caprese.ini")])
        self.assertIn("the dish on the Win tiles", text)
        self.assertNotIn("BABA IS YOU", text)

    def test_a_win_drops_the_rest_of_its_line_and_leads_on(self):
        self.assert_in_order(self.play("r9 z", "", "go 2 3"), "You win! 4 moves. Won with R4.",
                             "First 2: The Pond.", "You are baba at column 1, row 3.",
                             "Baba moved right to column 2, row 3.")

    def test_menus(self):
        self.play("r4")
        self.assert_in_order(self.play("2", "1", "3", "bogus", "quit", "r", at=[]),
                             "1. Play The Pond.", "1. First, 1 of 3 solved.", "Meadow:",
                             "1. A Stroll, solved, best 4.", "First 3: The Fence.",
                             "neither moves nor a command")

    def test_ascii_outside_utf8(self):
        name = self.write("a.ini", level(keys="name = Café"))
        self.assertIn("Café", self.play(at=[name]))
        self.assertIn("Caf?", self.play(at=[name], locale="C"))

    def test_one_player_can_take_every_seat(self):
        legend = "1 = text_player1\n2 = text_player2\np = player1\nq = player2\n"
        name = self.write("us.ini", level("1=Y.2=Y\np.f....\nq.f....", legend=legend))
        self.play("r2", "@2 r", at=[name])
        self.assertIn("You win!", self.play("@2 r", at=[name]))

    def test_watching(self):
        text = self.run_isyou("replay", "--watch", "--plain", "first/stroll", input="R9").stdout
        self.assert_in_order(text, "1. Baba moved right", "4. Baba moved right", "You win!")
        self.assertNotIn("5.", text)

    def test_wins_prints_strings_that_replay(self):
        self.assertIn("no win", self.run_isyou("wins", status=1).stderr)
        self.play("d u r4", "x r l z r3")
        best = self.run_isyou("wins", "first/stroll").stdout
        self.assertEqual(best, "R4\n")
        self.run_isyou("replay", "first/stroll", input=best)
        self.assertEqual(self.run_isyou("wins", "--all", "first/stroll").stdout, "R4\nDUR4\n")
        self.assertRegex(self.run_isyou("wins").stdout, r"\A.*first/stroll.ini\t4\tR4\n\Z")
        self.run_isyou("wins", "--profile", "other", status=1)

    def test_config_prints_a_file_that_reads_back(self):
        self.write(".config/isyou/config.ini", "[Keys]\r\nUNDO: F5\r\n")
        printed = self.run_isyou("config").stdout
        self.assertIn("undo = F5\n", printed)
        self.write(".config/isyou/config.ini", printed)
        self.assertEqual(self.run_isyou("config").stdout, printed)
        self.write(".config/isyou/config.ini", "[settings]\nanimation = maybe\n")
        self.assertIn("config.ini:2:13: animation", self.run_isyou("config", status=1).stderr)


if __name__ == "__main__":
    unittest.main()
