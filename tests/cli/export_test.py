#!/usr/bin/env python3
"""isyou export: importing what it wrote gives the same board, and it names whatever is lost."""
import json
import struct
import unittest
import zlib

from harness import TOP, level
from world_test import WorldCase, board, easy


class Export(WorldCase):
    def units(self, path, moves="W"):
        step = json.loads(self.isyou("replay", "--json", path, moves, status=None)
                          .stdout.splitlines()[-1])
        return step["status"], sorted((u["x"], u["y"], u["name"], u["facing"]) for u in step["board"])

    def exported(self, text):
        self.write("a.ini", text)
        return self.isyou("export", "--force", "a.ini", "a.l").stderr

    def test_every_shipped_word_level_comes_back(self):
        for pack in "classic", "redux", "us":
            remarks = self.isyou("export", pack, pack + ".out").stderr
            for remark in remarks.splitlines():  # only a label may be lost
                self.assertTrue("exactly" not in remark or ":label(" in remark, remark)
        for path in sorted((TOP / "levels/classic").glob("*/*.ini"))[::8]:
            if ":link" not in path.read_text():
                self.isyou("export", "--force", path, "a.l")
                self.assertEqual(self.units("a.l"), self.units(path), path)

    def test_the_files_have_the_original_layout(self):
        self.assertEqual(self.exported(level(keys="name = Mine\nhint = Go")), "")
        data = (self.folder / "a.l").read_bytes()
        self.assertEqual(data[:24], b"ACHTUNG!\5\1MAP \2\0\0\0\0\0LAYR")
        self.assertEqual(struct.unpack("<IHII", data[24:38]), (len(data) - 28, 1, 9, 4))
        self.assertEqual(data[70:75], b"\2MAIN")
        tiles = zlib.decompressobj().decompress(data[79:])
        self.assertEqual(tiles[36:42], bytes([0, 0, 1, 0, 255, 255]))  # border, baba, nothing
        self.assertIn("name=Mine\nauthor=\nsubtitle=Go\n", (self.folder / "a.ld").read_text())

    def test_what_the_original_lacks_is_named(self):
        remarks = self.exported(board("BABA IS STICKY zorp+rock+tile+frog:up" + " ." * 30,
                                      keys="seed = 3"))
        for part in ("words, without a mod: STICKY\n", "objects: zorp\n", "34x1", "holds 4 things",
                     "not exported: seed"):
            self.assertIn(part, remarks)
        self.assertEqual(self.units("a.l"), self.units("a.ini"))
        self.assertIn("cannot hold this cell exactly: sign:says(a=b)",
                      self.exported(board("sign:says(a=b)")))

    def test_a_map_keeps_its_links_paths_gates_and_signs(self):
        things = ["level:link(a):open:label(B)", "level:link(b):hidden:label(7)", "line:path",
                  "line:path:shown", "door:gate(2 maps)", "rock:link(c):label(*2)",
                  "sign:says(Hi|there)", "empty:says(Here)", "text_sh:letters", "text_odd:inert"]
        legend = "".join(f"{i} = {thing}\n" for i, thing in enumerate(things))
        remarks = self.exported(f"[level]\nclear = 2\nparent = up\n[legend]\n{legend}[map]\n0123456789\n")
        self.assertNotIn("exactly", remarks)
        back = self.isyou("import", "a.l").stdout
        for part in *things, "clear = 2", "parent = up":
            self.assertIn(part, back)

    def test_a_world_plays_the_same(self):
        self.world(board("@a:open+cursor - @inner"), pack="first = c", maps=["inner"],
                   inner=board("@b:open+cursor", keys="clear = 1"), b=easy(row="baba . flag"))
        self.assertIn("Exported 7 of 7", self.isyou("export", "w", "out").stdout)
        ours, theirs = (self.isyou("replay", path, "R WR RRW WRR").stdout.split("World: ")[1]
                        for path in ("w", "out"))
        self.assertIn("3 levels won, 1 map cleared", ours)
        self.assertEqual(theirs, ours)

    def test_refusals(self):
        self.write("a.ini", level())
        self.write("a.ld", "mine")
        self.assertIn("a.ld already exists", self.isyou("export", "a.ini", "a.l", status=2).stderr)
        self.assertEqual((self.folder / "a.ld").read_text(), "mine")
        self.assertIn("NAME.l", self.isyou("export", "--force", "a.ini", "a.ini", status=2).stderr)
        self.world(board("@a:open+cursor"), b="[level]\nrules = kitchen\n[legend]\ne = egg\n[map]\ne\n")
        self.assertIn("no kitchen", self.isyou("export", "w/b.ini", "b.l", status=2).stderr)
        self.assertIn("5 of 6", self.isyou("export", "w", "out", status=1).stdout)
        self.assertIn("cannot write", self.isyou("export", "a.ini", "no/b.l", status=2).stderr)
        self.write("many.ini", board(" ".join(f"thing{i}" for i in range(160))))
        self.assertIn("156 slots", self.isyou("export", "many.ini", "b.l", status=2).stderr)
        self.assertFalse((self.folder / "b.l").exists())


if __name__ == "__main__":
    unittest.main()
