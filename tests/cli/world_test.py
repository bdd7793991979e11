"""Worlds, played through `replay PACK`: one test or more for each statement of isyou-world(5)."""
import json
import re
import unittest

from harness import Case


def board(*rows, keys=""):
    """A level file from rows of cells, as in a scene. @a is the icon of level a, and - a path."""
    def thing(name):
        name = re.sub(r"^@([\w./]+)", r"level:link(\1)", name)
        name = re.sub(r"^-", "line:path", name)
        return "text_" + name.lower() if name[0].isupper() else name
    grid = [row.split() for row in rows]
    cells = sorted({cell for row in grid for cell in row} - {"."})
    glyphs = {".": ".", **{cell: chr(0x100 + i) for i, cell in enumerate(cells)}}
    legend = "".join(f"{glyphs[cell]} = {', '.join(map(thing, cell.split('+')))}\n" for cell in cells)
    width = max(map(len, grid))
    drawn = "".join("".join(map(glyphs.get, row)).ljust(width, ".") + "\n" for row in grid)
    return f"[level]\n{keys}\n[legend]\n{legend}[map]\n{drawn}"


def easy(*rules, row="baba flag", keys=""):
    """R wins it. A rule that begins with IDLE acts on a wait."""
    return board("BABA IS YOU", ".", "FLAG IS WIN", ".", row, *(r for rule in rules for r in (".", rule)),
                 keys=keys)


class WorldCase(Case):
    def world(self, top, pack="", maps=(), **levels):
        """A pack whose start is `top`. Levels a to e are easy unless they are given."""
        levels = {**dict.fromkeys("abcde", easy()), **levels}
        lines = "".join(f"{'map' if name in maps else 'level'} = {name}\n" for name in levels)
        self.write("w/pack.ini", f"[pack]\nstart = top\n{pack}\n{lines}")
        for name, text in {"top": top, **levels}.items():
            self.write(f"w/{name}.ini", text)

    def steps(self, moves, path="w"):
        done = self.isyou("replay", "--json", path, moves, status=None)
        self.assertIn(done.returncode, (0, 1), done.stderr)
        return [json.loads(line) for line in done.stdout.splitlines()]

    def after(self, moves):
        last = self.steps(moves)[-1]
        return last.get("arrival", last)

    def links(self, moves):
        return {unit["link"]: unit["state"] for unit in self.after(moves)["board"] if "link" in unit}

    def cells(self, moves, name):
        return [(unit["x"], unit["y"]) for unit in self.after(moves)["board"] if unit["name"] == name]

    def carriers(self, moves, link):
        return [unit["name"] for unit in self.after(moves)["board"] if unit.get("link") == link]

    def counts(self, moves):
        return self.isyou("replay", "w", moves, status=None).stdout.split("World: ")[1].strip()


class OpeningUp(WorldCase):
    def test_a_new_game_shows_only_what_starts_on_the_board(self):
        self.world(board("@a:open+cursor - @b -:shown @c:hidden rock:link(d):hidden"))
        self.assertEqual(self.links(""), {"a": "open", "b": "locked", "d": "locked"})
        self.assertEqual(self.cells("", "line"), [(3, 0)])

    def test_a_win_opens_the_four_cells_beside_it(self):
        self.world(board("@e @b", "@c:hidden @a:open+cursor . @d"))
        self.assertEqual(self.links("WR"),
                         {"a": "won", "b": "open", "c": "open", "d": "locked", "e": "locked"})

    def test_a_win_reveals_its_paths_and_opens_the_links_beside_them(self):
        self.world(board("@a:open+cursor - -:shown - @b - @c", ". . . @d . . ."))
        self.assertEqual(self.cells("WR", "line"), [(1, 0), (2, 0), (3, 0)])
        self.assertEqual(self.links("WR"), {"a": "won", "b": "open", "c": "locked", "d": "open"})

    def test_hidden_links_that_touch_an_opened_one_appear_locked(self):
        self.world(board("@a:open+cursor @b:hidden @c:hidden @d:hidden . @e:hidden"))
        self.assertEqual(self.links("WR"), {"a": "won", "b": "open", "c": "locked", "d": "locked"})

    def test_a_gate_stops_the_path_and_the_cursor_until_it_has_its_count(self):
        self.world(board("@b @a:open+cursor - door:gate(2levels) - @c"))
        self.assertEqual(self.cells("", "door"), [])
        self.assertEqual(self.cells("WR", "door"), [(3, 0)])
        self.assertEqual(self.cells("WR R4", "cursor"), [(2, 0)])
        self.assertEqual(self.links("WR")["c"], "locked")
        self.assertEqual(self.cells("WR LWR", "line"), [(2, 0), (3, 0), (4, 0)])
        self.assertEqual(self.after("WR LWR R5W")["level"], "c")

    def test_a_gate_that_is_shown_opens_without_being_reached(self):
        self.world(board("@a:open+cursor . door:gate(1level):shown - @b"))
        self.assertEqual(self.cells("", "door"), [(2, 0)])
        self.assertEqual(self.links("WR")["b"], "open")

    def test_each_kind_of_gate_counts_its_own(self):
        gates = "door:gate(1levels):shown . key:gate(1maps):shown . box:gate(1bonus):shown . " \
                "tree:gate(1here):shown"
        self.world(board("@sub:open+cursor @c:open", ".", gates), maps=["sub"],
                   sub=board("@a:open+cursor @b", keys="clear = 2"),
                   b=easy("ORB IS BONUS", row="baba orb flag"))

        def shut(moves):
            return {unit["name"] for unit in self.after(moves)["board"] if unit["y"] == 2} - {"line"}
        self.assertEqual(shut("W WR Q"), {"key", "box", "tree"})
        self.assertEqual(shut("W WR RW RQ Q"), {"key", "box", "tree"})
        self.assertEqual(shut("W WR RW RR Q"), {"tree"})
        self.assertEqual(shut("RWR"), {"key", "box"})

    def test_a_cleared_map_counts_as_won_but_not_as_a_level(self):
        self.world(board("@sub:open+cursor - @c"), maps=["sub"],
                   sub=board("@a:open+cursor @b", keys="clear = 2"))
        self.assertEqual(self.links("W WR Q"), {"sub": "open", "c": "locked"})
        self.assertEqual(self.links("W WR RWR Q"), {"sub": "won", "c": "open"})
        self.assertEqual(self.counts("W WR RWR"),
                         "2 levels won, 1 map cleared, 0 bonuses; endings reached: 0")

    def test_a_level_and_its_bonus_count_once(self):
        self.world(board("@a:open+cursor"), a=easy("ORB IS BONUS", row="baba orb orb flag"))
        self.assertIn("1 level won, 0 maps cleared, 1 bonus;", self.counts("WR3 WR3"))


class InAndOut(WorldCase):
    def levels(self, moves):
        return [step["level"] for step in self.steps(moves)[1:]]

    def test_a_new_game_begins_in_the_first_level_whose_parent_is_the_start(self):
        self.world(board("@b:open+cursor @a"), pack="first = a")
        self.assertEqual(self.levels("RL"), ["a", "top"])
        self.assertEqual(self.cells("R", "cursor"), [(1, 0)])
        self.assertEqual(self.after("Q")["level"], "top")

    def test_waiting_enters_in_place_of_a_turn(self):
        self.world(board("@a:open+cursor -:shown", "ROCK IS MOVE", "rock . ."))
        entering = self.steps("W")[1]
        self.assertEqual((entering["level"], entering["arrival"]["level"]), ("top", "a"))
        self.assertEqual(entering["board"], self.steps("")[0]["board"])
        self.assertEqual(self.cells("RW", "rock"), [(2, 2)])

    def test_a_locked_link_cannot_be_entered(self):
        self.world(board("@a+cursor"))
        self.assertEqual(self.after("W")["level"], "top")

    def test_a_dead_or_broken_link_says_why_and_play_goes_on(self):
        self.world(board("@nowhere:open+cursor @a:open @b:open"), a="[map]\n?\n")
        done = self.isyou("replay", "w", "W RW RWR")
        self.assertIn("move 1: this link leads to 'nowhere', which is not in the pack", done.stderr)
        self.assertIn("a.ini:2:1: '?' is not in the legend", done.stderr)

    def test_a_map_is_laid_out_afresh_with_the_cursor_where_you_came_from(self):
        self.world(board("-:shown+cursor @a:open", "BABA IS YOU", "baba . ."))
        self.assertEqual(self.cells("R", "baba"), [(1, 2)])
        self.assertEqual(self.cells("RWQ", "baba"), [(0, 2)])
        self.assertEqual(self.cells("RWQ", "cursor"), [(1, 0)])
        self.assertEqual(self.steps("RWQZ")[-1]["result"], "unchanged")

    def test_entering_a_map_that_you_are_inside_returns_to_it(self):
        self.world(board("@sub:open+cursor"), maps=["sub"], sub=board("-:shown+cursor @top:open"))
        self.assertEqual(self.cells("W", "cursor"), [(1, 0)])
        self.assertEqual(self.levels("WWQQ"), ["top", "sub", "top", "top"])
        self.assertEqual(self.steps("WWQ")[-1]["result"], "unchanged")

    def test_links_are_named_from_the_folder_of_their_file(self):
        self.world(board("@x/map:open+cursor"), maps=["x/map"],
                   **{"x/map": board("@a.ini:open+cursor @../a:open"), "x/a": easy()})
        self.assertEqual(self.levels("WWRRWR"), ["top", "x/map", "x/a", "x/map", "x/map", "a"])

    def test_a_parent_is_for_a_win_and_not_for_leaving(self):
        self.world(easy("@a:open+cursor", keys="parent = beyond"), maps=["beyond"],
                   beyond=board("@b:open+cursor"))
        self.assertEqual(self.after("Q")["level"], "top")
        self.assertEqual(self.after("R")["level"], "beyond")
        self.assertEqual(self.after("RQ")["level"], "top")

    def test_end_counts_as_a_win_but_you_stay(self):
        self.world(board("@a:open+cursor"), a=easy("FLAG IS END"))
        self.assertEqual([step["outcome"] for step in self.steps("WRRX")[2:]], ["end", "end", "none"])
        self.assertEqual(self.levels("WRXL")[-1], "a")
        self.assertEqual(self.links("WRQ"), {"a": "won"})
        self.isyou("replay", "w", "WRQ")

    def test_all_is_done_returns_to_the_parent(self):
        self.world(board("@a:open+cursor"), a=easy("IDLE ALL IS DONE"))
        self.assertEqual(self.steps("WW")[-1]["outcome"], "done")
        self.assertEqual(self.links("WW"), {"a": "won"})
        self.assertIn("endings reached: 1", self.counts("WW"))

    def test_winning_a_top_map_with_no_parent_is_an_ending(self):
        self.world(easy("@a:open+cursor"))
        self.assertIn("endings reached: 1", self.counts("R"))
        self.assertEqual(self.cells("R", "baba"), [(0, 4)])


class Transformed(WorldCase):
    def test_the_icon_becomes_what_the_level_did(self):
        for rule, names in [("IS ROCK", ["rock"]), ("IS ROCK AND KEY", ["key", "rock"]),
                            ("IS TEXT", ["text_level"]), ("WRITE WIN", ["text_win"]),
                            ("IS ALL", ["baba", "flag"])]:
            with self.subTest(rule):
                self.world(board("@a:open+cursor @b"), a=easy("IDLE LEVEL " + rule))
                self.assertEqual(sorted(self.carriers("WW", "a")), names)
                self.assertEqual(self.links("WW"), {"a": "open", "b": "locked"})
                self.assertEqual(self.after("WWW")["level"], "a")

    def test_a_name_that_the_map_lacks_is_added(self):
        self.world(board("@a:open+cursor"), a=easy("IDLE LEVEL IS WOMBAT", "wombat"))
        self.assertEqual(self.carriers("WW", "a"), ["wombat"])

    def test_it_lasts_through_a_win_until_the_next_transformation_or_revert(self):
        self.world(board("@a:open+cursor"),
                   a=board("BABA IS YOU", ".", "FLAG IS WIN", ".", "IDLE LEVEL IS ROCK", ".",
                           "LEVEL WITHOUT KEY IS REVERT", ".", "LEVEL WITHOUT BOX IS TREE", ".",
                           "BABA EAT KEY AND BOX", ".", "key baba flag", ". box"))
        self.assertEqual(self.carriers("WW WR", "a"), ["rock"])
        self.assertEqual(self.carriers("WW WD", "a"), ["tree"])
        self.assertEqual(self.carriers("WW WL", "a"), ["level"])
        self.assertEqual(self.after("WL")["level"], "a")

    def test_the_new_things_obey_the_rules_of_the_map(self):
        self.world(board("@a:open+cursor . flag", "KEKE IS YOU", "FLAG IS WIN", keys="parent = c"),
                   a=easy("IDLE LEVEL IS KEKE"))
        self.assertEqual(self.after("RR")["level"], "top")
        self.assertEqual(self.after("WW RR")["level"], "c")

    def test_a_link_stays_with_its_thing_and_opens_when_that_becomes_a_level(self):
        self.world(board("baba rock:link(a) .", ". . -:shown+cursor", "BABA IS YOU", "ROCK IS PUSH",
                         "IDLE ROCK IS LEVEL"))
        self.assertEqual(self.links("R"), {"a": "locked"})
        self.assertEqual(self.carriers("RW", "a"), ["level"])
        self.assertEqual(self.after("RWUW")["level"], "a")

    def test_a_condition_on_level_sees_round_the_icon(self):
        for test, rows, wins in [("NEAR", ["@a:open+cursor .", ". key"], True),
                                 ("NEAR", ["@a:open+cursor . key"], False),
                                 ("NEXTTO", ["@a:open+cursor .", ". key"], False),
                                 ("NEXTTO", ["@a:open+cursor key"], True),
                                 ("ON", ["@a:open+cursor key"], False),
                                 ("ON", ["key+@a:open+cursor"], True),
                                 ("ABOVE", ["@a:open+cursor", "key"], True),
                                 ("BELOW", ["@a:open+cursor", "key"], False)]:
            with self.subTest(test=test, rows=rows):
                self.world(board(*rows), a=easy(f"LEVEL {test} KEY IS WIN"))
                self.assertEqual(self.steps("WW")[-1]["outcome"], "win" if wins else "none")


class Replay(WorldCase):
    def setUp(self):
        super().setUp()
        self.world(board("@a:open+cursor sign:says(Hi|\"there\")"))

    def test_the_exit_status(self):
        self.isyou("replay", "w", "WR")
        self.isyou("replay", "w", "WRW", status=1)
        self.assertIn("Q", self.isyou("replay", "w", "W?", status=2).stderr)
        self.assertIn("'Q' is not a move", self.isyou("replay", "w/a.ini", "Q", status=2).stderr)
        self.isyou("replay", "--watch", "w", "W", status=2)

    def test_moves_run_on_through_a_pipe_and_nothing_is_saved(self):
        done = self.isyou("replay", "--json", "w", input="W\nR\nw\nq\n", status=1,
                          env={"HOME": str(self.folder / "home")})
        self.assertEqual([json.loads(line)["level"] for line in done.stdout.splitlines()],
                         ["top", "top", "a", "top", "a"])
        self.assertFalse((self.folder / "home").exists())

    def test_a_sign_is_in_the_json(self):
        self.assertEqual(self.after("")["board"][-1]["says"], 'Hi "there"')

    def test_the_trace_names_each_level(self):
        trace = self.isyou("replay", "--trace", "w", "WQ", status=1).stdout
        self.assertEqual([line for line in trace.splitlines() if line[0] not in "+-"],
                         ["move 0 - playing", "level top", "move 1 W playing", "level a",
                          "move 2 Q playing", "level top"])
        self.assertEqual(trace.count("+ 0 0 cursor right"), 2)

    def test_a_pack_with_no_map_is_refused(self):
        self.write("list/a.ini", easy())
        self.assertIn("a pack with no map", self.isyou("replay", "list", "R", status=2).stderr)

    def test_other_commands_leave_the_maps_out(self):
        self.assertEqual(self.isyou("solve", "w/a.ini").stdout, "R\n")
        self.assertNotIn("top", self.isyou("wins", "w", status=None, env={"HOME": str(self.folder)}).stdout)
        self.isyou("replay", "w/b.ini", "R")


class Files(WorldCase):
    def test_mistakes_in_marks_are_named(self):
        for thing, message in [
                ("level:link", ":link needs brackets"), ("level:link(a", "no closing bracket"),
                ("level:link()", "is empty"), ("level:link(a)b", "'b' follows :link"),
                ("level:link(a):path", "both :link and :path"), ("rock:open", ":open needs :link"),
                ("level:link(a):open:hidden", "both :open and :hidden"),
                ("level:link(a):label(long)", "too long"), ("rock:shown", ":shown needs :path"),
                ("door:gate(many levels)", "cannot ask for"), ("door:gate(3 cats)", "cannot ask for"),
                ("line:path(x)", "takes no brackets"), ("rock:lnk(a)", "unknown mark ':lnk(...)'"),
                ("empty:path", "a word, not an object")]:
            with self.subTest(thing):
                name = self.write("a.ini", f"[legend]\nx = {thing}\n[map]\nx\n")
                error = self.isyou("replay", name, "", status=2).stderr
                self.assertIn("a.ini:2:5: ", error)
                self.assertIn(message, error)

    def test_text_in_brackets_is_plain(self):
        self.world("[legend]\nx = Sign : SAYS(A; b, #c: \"d\" (e) \\) \\| \x1b) : Up, rock ; no\n[map]\nx\n")
        sign, rock = self.after("")["board"]
        self.assertEqual((sign["says"], sign["facing"], rock["name"]),
                         ('A; b, #c: "d" (e) ) | ?', "up", "rock"))

    def test_a_kitchen_has_signs_but_no_links(self):
        kitchen = "[level]\nrules = kitchen\n[legend]\nx = egg, {}\n[map]\nx\n"
        self.isyou("replay", self.write("a.ini", kitchen.format("empty:says(Hot)")), "", status=1)
        done = self.isyou("replay", self.write("a.ini", kitchen.format("floor_you:path")), "", status=2)
        self.assertIn("need 'rules = words'", done.stderr)

    def test_a_pack_file_may_name_only_its_start(self):
        self.world(board("@a:open+cursor"))
        self.write("w/pack.ini", "[pack]\nstart = top.ini\n")
        self.assertIn("1 level won", self.counts("WR"))


if __name__ == "__main__":
    unittest.main()
