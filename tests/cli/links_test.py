#!/usr/bin/env python3
"""What `check` says of a world: dead links, and levels and gates that are out of reach."""
import unittest

from world_test import WorldCase, board, easy

START = "@a:open+cursor"


class Links(WorldCase):
    def check(self, path="w", status=0):
        return [line for line in self.isyou("check", path, status=status).stderr.splitlines()
                if "nothing links to this level" not in line]

    def assert_only(self, pattern, **options):
        remarks = self.check(**options)
        self.assertEqual(len(remarks), 1, remarks)
        self.assertRegex(remarks[0], pattern)

    def test_a_sound_world_has_no_remarks(self):
        self.world(board(f"{START} - @b door:gate(2levels) @c @d @e", keys="clear = 5")
                   .replace("2levels", "2 levels"))
        self.assertEqual(self.isyou("check", "--strict", "w").stderr, "")

    def test_dead_links(self):
        self.world(board(f"{START} @nowhere"))
        self.assert_only(r"top.ini:\d+:2: dead link: there is no level 'nowhere'", status=1)
        self.assert_only("dead link", path="w/top.ini", status=1)
        self.write("w/nowhere.ini", easy())
        self.assertIn("is not in the pack", "".join(self.check(status=1)))
        self.world(board(START), a=easy(keys="parent = gone"), nowhere=easy())
        self.assert_only("a.ini:2:10: dead link", status=1)

    def test_a_map_in_no_pack(self):
        self.write("map.ini", board(f"{START} @b"))
        self.write("a.ini", easy())
        remarks = "\n".join(self.check("map.ini", status=1))
        self.assertRegex(remarks, "(?s)until a pack.ini lists it.*no level 'b'")
        self.assertNotIn("'a'", remarks)

    def test_a_level_that_never_opens_or_that_the_cursor_cannot_reach(self):
        for far in "@b", "@b:open":
            self.world(board(f"{START} . {far}"))
            self.assert_only("b.ini: .*this level can never be reached")

    def test_all_behind_an_unreachable_map_is_unreachable(self):
        self.world(board(f"{START} . @inner"), maps=["inner"], inner=board("@b:open+cursor"))
        self.assertRegex("\n".join(self.check()), "(?s)b.ini.*level can never.*inner.ini.*map can never")

    def test_a_map_or_level_that_nothing_links_to(self):
        self.world(board(START), maps=["inner"], inner=board("@b:open+cursor"))
        self.assert_only("inner.ini: .*nothing links to it")
        self.assertIn("c.ini: note: nothing links", self.isyou("check", "w").stderr)

    def gated(self, wants, row="{} - door:gate(X) @b", **levels):
        self.world(board(row.format(START)).replace("(X)", f"({wants})"), **levels)
        return "\n".join(self.check())

    def test_gates(self):
        self.assertEqual(self.gated("4 levels"), "")  # c, d and e are open in the list
        self.assertIn("it wants 5 levels, and a player can have at most 4", self.gated("5 levels"))
        self.assertIn("at most 1", self.gated("2 levels here"))
        self.assertIn("at most 0", self.gated("1 map"))
        self.assertIn("at most 0", self.gated("1 bonus"))
        self.assertEqual(self.gated("1 bonus", a=easy("FLAG IS BONUS")), "")
        self.assertIn("no path leads to it", self.gated("1 level", row="{} . door:gate(X)"))

    def test_a_map_that_cannot_be_cleared(self):
        self.world(board(f"{START} @b", keys="clear = 3"))
        self.assert_only("never be cleared: at most 2")

    def test_a_parent_is_reached_only_if_the_map_can_be_won(self):
        top, beyond = board(START, keys="parent = beyond"), board("@b:open+cursor")
        self.world(top, maps=["beyond"], beyond=beyond)
        self.assertIn("map can never be reached", "".join(self.check()))
        self.world(top, maps=["beyond"], beyond=beyond, a=easy("IDLE LEVEL IS FLAG"))
        self.assertEqual(self.check(), [])


if __name__ == "__main__":
    unittest.main()
