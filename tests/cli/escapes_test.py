"""Escape codes in a level's name, hint, nouns or file name stay text in every output."""
import unittest

from coop import PAIR, CoopCase
from harness import ISYOU, level
from import_test import WINNABLE, binary, keke_set, layer, ringed
from terminal import Terminal

# Sets the title, clears the screen by the 8-bit code, and turns text round.
EVIL = "\033]0;x\a\u009b2J\u202eq"
KEYS = "".join(f"{key} = {key}{EVIL}\n" for key in ["name", "author", "hint"])
FOLDER, FILE = f"p{EVIL}", f"p{EVIL}/l{EVIL}.ini"


class Escapes(CoopCase):
    def setUp(self):
        super().setUp()
        self.env = self.environment(f"home{EVIL}")
        self.write(FILE, level(keys=f"{KEYS}{EVIL} = 1\nsolution = R3"))
        self.write(f"{FOLDER}/nameless{EVIL}.ini", level())
        self.write(f"{FOLDER}/pack.ini", f"[pack]\nname = {EVIL}\ndescription = {EVIL}\n")

    def assert_text(self, output):
        self.assertNotRegex(output, "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202e]")

    def prints_text(self, *arguments, **options):
        done = self.isyou(*arguments, env=self.env, **options)
        self.assertTrue(done.stdout + done.stderr, arguments)
        self.assert_text(done.stdout + done.stderr)
        return done.stdout + done.stderr

    def test_commands(self):
        for style in [], ["--trace"], ["--json"], ["--watch", "--plain"]:
            self.prints_text("replay", *style, FILE, "R3")
        self.assertIn("]0;x", self.prints_text("check", "--solve", FOLDER))
        self.prints_text("solve", "--stats", FILE)
        self.prints_text("config", "--path")

    def test_plain_play_and_its_wins(self):
        lines = ["hint", "look", "inspect 1 1", f"word {EVIL}", EVIL, "R3", "levels", "packs", "menu"]
        self.assertIn("Hint: hint?]0;x", self.prints_text("--plain", FILE, input="\n".join(lines)))
        self.assertIn("]0;x", self.prints_text("wins", FOLDER))

    def test_mistakes(self):
        for text in [level(f"b{EVIL}"), level(legend=f"x = {EVIL}"), level(legend="\033 = rock"),
                     level(legend=f"x = text_{EVIL}:inert"), level(legend=f"x = rock:{EVIL}"),
                     level(keys=f"rules = {EVIL}"), level(keys=f"solution = {EVIL}\n[{EVIL}]")]:
            self.prints_text("check", self.write(f"bad{EVIL}.ini", text), status=1)
        self.write(f"bad{EVIL}.ini", level(legend=f"x = {EVIL}"))
        for command in "play", "replay", "solve", "edit", "import", "wins":
            self.prints_text(command, f"bad{EVIL}.ini", status=2)
            self.prints_text(command, f"--{EVIL}", status=2)
        self.prints_text(EVIL, status=2)
        self.prints_text("replay", FILE, EVIL, status=2)
        self.write(f"home{EVIL}/.config/isyou/config.ini",
                   f"[settings]\ntheme = {EVIL}\n{EVIL} = 1\n[keys]\nundo = {EVIL}\n")
        self.prints_text("config", status=1)

    def test_imports(self):
        self.write(f"w{EVIL}/a{EVIL}.l", binary(layer(WINNABLE)))
        self.write(f"w{EVIL}/a{EVIL}.ld", f"[general]\nname={EVIL}\nsubtitle={EVIL}\n"
                   f"[tiles]\nchanged_short=000,\nobject000_name={EVIL}\n")
        self.write(f"{EVIL}.json", keke_set({"id": EVIL, "author": EVIL, "ascii": ringed("B12b")}))
        for source in f"w{EVIL}/a{EVIL}.l", f"w{EVIL}", f"{EVIL}.json":
            self.prints_text("import", source)

    def test_co_op_lines(self):
        self.write(f"{EVIL}.ini", PAIR.replace("name = Pair\n", KEYS))
        self.socket += EVIL
        server = self.serve(level=f"{EVIL}.ini")
        ada = self.join("ada")
        ada.send(f"hint\nt {EVIL}")
        ada.expect("<ada> ")
        bot = self.seated("bot")
        bot.send("list")
        bot.expect("listed")
        for talker in server, ada, bot:
            self.assertIn("]0;x", "".join(talker.seen))
            self.assert_text("".join(talker.seen))

    def test_screens(self):
        self.write("pair.ini", PAIR.replace("name = Pair\n", KEYS))
        self.serve()
        for arguments, keys in [([FILE], "nm"), (["edit", FILE], "e"),
                                (["replay", "--watch", FILE], ""),
                                (["join", "--name", "ada", "--socket", self.socket], "n")]:
            screen = Terminal(self, ISYOU, *arguments, env=self.env)
            screen.expect("]0;x")
            screen.press(keys, then="]0;x" if keys else "")
            screen.press("\3")
            screen.finish()
            self.assertNotRegex(screen.output.decode(), "\033]|\u009b|\u202e")


if __name__ == "__main__":
    unittest.main()
