#!/usr/bin/env python3
"""A pack's progress follows its folder, and packs of one name stay apart."""
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import ISYOU

LEVEL = Path("tests/screen/packs/first/stroll.ini").read_text()


class Relocation(unittest.TestCase):
    def setUp(self):
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def pack(self, path, level=LEVEL):
        folder = self.home / path
        folder.mkdir(parents=True)
        for name in "one", "two":
            (folder / f"{name}.ini").write_text(level)
        return folder

    def isyou(self, *arguments, typed=""):
        return subprocess.run([ISYOU, *arguments], input=typed, capture_output=True, text=True,
                              env={**os.environ, "HOME": str(self.home)}).stdout

    def won_pack(self, path):
        folder = self.pack(path)
        self.assertIn("You win", self.isyou("--plain", folder, typed="r4\nquit\n"))
        return folder

    def has_win(self, path):
        return "R4" in self.isyou("wins", path)

    def origins(self):
        return list(self.home.glob(".local/state/isyou/saves/*/.origin"))

    def test_moved_renamed_and_moved_back(self):
        first = self.won_pack("a/mine")
        second = first.rename(self.home / "renamed")
        self.assertTrue(self.has_win(second))
        self.assertIn("You win", self.isyou("--plain", second / "two.ini", typed="ur4d\nquit\n"))
        second.rename(first)
        self.assertTrue(self.has_win(first))
        self.assertIn("UR4D", self.isyou("wins", first))

    def test_a_copy_stays_apart(self):
        first = self.won_pack("a/mine")
        self.assertFalse(self.has_win(self.pack("b/mine")))
        self.assertTrue(self.has_win(first))

    def test_another_pack_of_the_name_inherits_nothing(self):
        shutil.rmtree(self.won_pack("a/mine"))
        self.assertFalse(self.has_win(self.pack("b/mine", LEVEL.replace("b...f..", "b...f.f"))))

    def test_a_single_level_takes_its_saves_along(self):
        moved = (self.won_pack("a/mine") / "one.ini").rename(self.home / "one.ini")
        self.assertTrue(self.has_win(moved))

    def test_saves_with_no_recorded_origin(self):
        for path in "short", "a/.hidden/" + "long" * 20 + "/mine":
            first = self.won_pack(path)
            for origin in self.origins():
                origin.unlink()
            self.assertFalse(self.has_win(self.pack(path + "-copy/mine")))
            for origin in self.origins():
                origin.unlink()
            self.assertTrue(self.has_win(first.rename(first.with_name("moved"))))
            shutil.rmtree(self.home / ".local")

    def test_version_1_of_the_origin_file(self):
        self.won_pack("a/mine")
        shutil.copy("tests/compat/origin-1", self.origins()[0])
        self.assertTrue(self.has_win(self.pack("b/mine")))


if __name__ == "__main__":
    unittest.main()
