"""Share codes: `isyou share`, the editor's key, and every command that takes a code as a level."""
import base64
import os
import random
import unittest
import zlib

from harness import ISYOU, TOP, Case, level
from terminal import Terminal

SOLVED = level(keys="name = Mine\n; walk right, then stop\nsolution = R2\n  R")


def code_of(text):
    """As another program would write one, with no dictionary."""
    return "isyou1-" + base64.urlsafe_b64encode(zlib.compress(text)).decode().rstrip("=")


class Codes(Case):
    def share(self, text=SOLVED, *options):
        return self.isyou("share", *options, self.write("a.ini", text)).stdout.strip()

    def refusal(self, code):
        return self.isyou("replay", code, "R3", status=2).stderr

    def test_a_code_plays_as_its_level(self):
        code = self.share()
        self.assertRegex(code, r"^isyou1-[\w-]{1,120}$")
        self.assertEqual(self.isyou(code, input="R3").stdout, self.isyou("a.ini", input="R3").stdout)
        self.assertEqual(self.isyou("solve", code).stdout, "R3\n")

    def test_the_solution_is_there_only_if_wanted_and_comments_never(self):
        bare = self.isyou("import", self.share()).stdout
        self.assertIn("name = Mine\n[legend]", bare)
        code = self.share(SOLVED, "--solution")
        self.assertNotIn("walk right", self.isyou("import", code).stdout)
        self.assertIn("wins in 3 moves", self.isyou("check", code).stdout)

    def test_a_solution_must_win_to_be_shared(self):
        for keys, reason in ("", "has no solution"), ("solution = L", "does not win"):
            done = self.isyou("share", "--solution", self.write("a.ini", level(keys=keys)), status=2)
            self.assertIn(reason, done.stderr)

    def test_every_shipped_level_survives(self):
        paths = [path for path in sorted((TOP / "levels").rglob("*.ini"))
                 if "\nsolution" in path.read_text()]
        codes = [self.isyou("share", "--solution", path).stdout.strip() for path in paths]
        self.assertEqual(self.isyou("check", *codes).stdout.count("solution wins"), len(paths))

    def test_a_code_of_format_1_still_opens(self):
        code = (TOP / "tests/compat/share-1.txt").read_text().strip()
        self.assertEqual(self.isyou("replay", "--json", code, "", status=1).stdout,
                         self.isyou("replay", "--json", TOP / "tests/compat/level-1.ini", "",
                                    status=1).stdout)

    def test_links_and_wrapped_codes_open(self):
        link = self.share(SOLVED, "--page", "https://example.org/game/#old")
        self.assertEqual(link, "https://example.org/game/#" + self.share())
        for argument in link, link[:50] + "\r\n  " + link[50:], code_of(SOLVED.encode()):
            self.isyou("replay", argument, "R3")

    def test_a_file_with_the_name_of_a_code_is_a_file(self):
        self.isyou("replay", self.write("isyou1-mine", SOLVED), "R3")
        self.assertIn("cannot open", self.refusal("isyou1-missing.ini"))

    def test_a_code_has_the_same_saves_in_any_folder(self):
        code, environment = self.share(), {**os.environ, "HOME": str(self.folder)}
        self.isyou("--plain", code, input="r\n", env=environment)
        self.folder = self.folder / "elsewhere"
        self.folder.mkdir()
        done = self.isyou("--plain", "https://example.org/#" + code, env=environment)
        self.assertIn("Resumed", done.stdout)

    def test_damage_is_refused(self):
        code = self.share()
        for at in range(len("isyou1-"), len(code) - 1, 5):
            changed = code[:at] + ("B" if code[at] == "A" else "A") + code[at + 1:]
            for damaged in code[:at], changed:
                self.assertRegex(self.refusal(damaged), r"^\S{7,23}: the code is damaged: ")
        self.assertIn("added", self.refusal(code + "AAAA"))
        self.assertIn("character 11 is not", self.refusal(code[:10] + "\x1b" + code[10:]))
        self.assertIn("has format 2, and this isyou reads format 1", self.refusal("isyou2-AAAA"))
        self.assertIn("[map]", self.refusal(code_of(b"[level]\n")))

    def test_what_is_too_large_is_refused(self):
        self.assertIn("limit is 32000 characters", self.refusal("isyou1-" + "A" * 32000))
        self.assertIn("limit is 1 MiB", self.refusal(code_of(b"\n" * (20 << 20))))
        noise = level(keys="hint = " + random.Random(1).randbytes(30000).hex())
        done = self.isyou("share", self.write("a.ini", noise), status=2)
        self.assertIn("too large for a code", done.stderr)

    def test_the_editor_gives_the_same_codes(self):
        for key, options in ("l", []), ("s", ["--solution"]):
            code = self.share(SOLVED, *options)
            editor = Terminal(self, ISYOU, "edit", "a.ini", env=dict(os.environ))
            editor.expect("Editing")
            editor.press("&", then="its solution")
            editor.press(key, then=code[:60])
            editor.press(" q")
            self.assertEqual(editor.finish(), 0)


if __name__ == "__main__":
    unittest.main()
