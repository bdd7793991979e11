"""isyou import, and playing other programs' files as they are. Every file is built here."""
import json
import os
import struct
import unittest
import zlib

from harness import Case

RIGHT, UP, LEFT, DOWN = range(4)
# Tiles, as the column and row of their slot's picture.
BABA, KEKE, ROCK, FLAG, TILE = (1, 0), (2, 0), (3, 0), (0, 2), (5, 0)
TEXT_BABA, TEXT_FLAG, IS, YOU, WIN = (9, 1), (11, 1), (1, 3), (11, 4), (10, 3)
TEXT_HIDE, TEXT_GRASS, TEXT_SAD, SPARE = (7, 0), (4, 0), (6, 10), (0, 12)
NONE = (255, 255)
WINNABLE = [[TEXT_BABA, IS, YOU], [TEXT_FLAG, IS, WIN], [BABA, NONE, FLAG]]


def block(data):
    packed = zlib.compress(data)
    return struct.pack("<I", len(packed)) + packed


def layer(rows, facings=None, border=(0, 0), padding=32, tiles=None, size=None):
    """A cell is a tile, or a tile and a facing. `facings` and `tiles` replace the raw data."""
    edge = [border] * (len(rows[0]) + 2)
    cells = edge + [cell for row in rows for cell in [border, *row, border]] + edge
    if facings is None:
        facings = bytes(cell[2] if len(cell) > 2 else RIGHT for cell in cells)
    head = struct.pack("<II", *(size or (len(edge), len(rows) + 2))) + bytes(padding)
    main = b"MAIN" + block(tiles or b"".join(bytes(cell[:2]) for cell in cells))
    if facings is False:
        return head + b"\1" + main
    return head + b"\2" + main + b"DATA" + bytes(5) + block(facings)


def binary(*layers, version=261):
    head = b"ACHTUNG!" + struct.pack("<H", version) + b"MAP \2\0\0\0\0\0LAYR\0\0\0\0"
    return head + struct.pack("<H", len(layers)) + b"".join(layers)


def keke_set(*levels):
    return json.dumps({"levels": list(levels)})


def ringed(*rows):
    ring = "_" * (len(rows[0]) + 2)
    return "\n".join([ring, *(f"_{row}_" for row in rows), ring])


class Import(Case):
    def original(self, data, details="", name="a"):
        self.write(f"{name}.ld", details)
        return self.write(f"{name}.l", data)

    def things(self, path):
        """Each row's legend entries, from an import that must also load."""
        text = self.isyou("import", path).stdout
        self.isyou("replay", self.write("imported.ini", text), "", status=1)
        legend, rows = text.split("[legend]\n")[1].split("\n[map]\n")
        entries = {line[0]: line[4:] for line in legend.splitlines()}
        return [[entries.get(glyph, "") for glyph in row] for row in rows.splitlines()]

    def refused(self, path, message):
        done = self.isyou("import", path, status=2)
        self.assertIn(message, done.stderr)
        self.assertEqual(done.stdout, "")


class Level(Import):
    def test_reads_like_a_written_level(self):
        details = "\ufeff[general]\r\nname=Up ; and = away\r\nauthor=Ada\r\nsubtitle=Go.\r\n"
        done = self.isyou("import", self.original(binary(layer(WINNABLE)), details))
        self.assertEqual(done.stderr, "")
        self.assertEqual(done.stdout, '[level]\nname = "Up ; and = away"\nauthor = Ada\nhint = Go.\n\n'
                         "[legend]\nb = baba\nf = flag\nB = text_baba\nF = text_flag\n"
                         "= = text_is\nY = text_you\n! = text_win\n\n[map]\nB=Y\nF=!\nb.f\n")

    def test_stacks_facings_and_border(self):
        data = binary(layer([[TILE, (*KEKE, UP), NONE]], border=ROCK),
                      layer([[(*BABA, LEFT), NONE, (0, 0)]], border=NONE),
                      layer([[(*ROCK, DOWN), (*ROCK, 200), NONE]]))
        self.assertEqual(self.things(self.original(data)),
                         [["tile, baba:left, rock:down", "keke:up, rock", ""]])

    def test_facings_may_be_missing_short_or_long(self):
        for facings, first, second in [(False, "", ""), (bytes([UP] * 6), ":up", ""),
                                       (bytes([LEFT]) * 50_000_000, ":left", ":left")]:
            path = self.original(binary(layer([[BABA, ROCK]], facings)))
            self.assertEqual(self.things(path), [["baba" + first, "rock" + second]])

    def test_older_versions(self):
        for version, padding in [(256, 25), (257, 25), (258, 29), (259, 29), (260, 31)]:
            data = binary(layer([[BABA]], padding=padding), version=version)
            self.assertEqual(self.things(self.original(data)), [["baba"]])

    def test_only_listed_slots_are_renamed(self):
        names = ("object000_name=cat\nobject001_name=text_tall\nobject002_name=box\n"
                 "[currobjlist]\n1name=dog\n1object=object002\n")
        for listed in ["changed_short=001,000,\nchanged=object002,\n",
                       "changed=object000,\nchanged2=object999,\nchanged3=object001,\n"]:
            path = self.original(binary(layer([[BABA, KEKE, ROCK]])), "[tiles]\n" + listed + names)
            self.assertEqual(self.things(path), [["cat", "text_tall", "rock"]])

    def test_a_new_name_is_a_noun_by_its_type_or_its_object(self):
        details = ("[tiles]\nchanged_short=000,001,002,003,006,119,\n"
                   "object003_name=text_U-110\n"
                   "object001_name=text_wobble\nobject001_type=2\n"
                   "object002_name=text_owl\n"
                   "object006_name=text_cat\nobject000_name=cat\n"
                   "object119_name=text_elk\nobject119_type=0\n")
        row = [TEXT_GRASS, KEKE, ROCK, TEXT_HIDE, BABA, TEXT_SAD]
        self.assertEqual(self.things(self.original(binary(layer([row])), details)),
                         [["text_u-110", "text_wobble:inert", "text_owl", "text_cat", "cat", "text_elk"]])

    def test_what_is_unknown_is_kept_and_reported_once(self):
        details = "[tiles]\nchanged_short=000,001,119,\nobject119_name=text_glum\n" \
                  "object000_name=win\nobject001_name=a b\033[2J\n"
        path = self.original(binary(layer([[TEXT_SAD, TEXT_SAD, SPARE, (96, 7), BABA, KEKE]])), details)
        self.assertEqual(self.things(path), [["text_glum:inert", "text_glum:inert", "text_default:inert",
                                              "text_tile-96-7:inert", "win_object", "a_b__2j"]])
        report = self.isyou("import", path).stderr
        for name in ["'glum'", "'default'", "'tile-96-7'", "'win'"]:
            self.assertEqual(report.count(name), 1, report)

    def test_a_word_for_a_word_is_not_mistaken_for_it(self):
        details = "[tiles]\nchanged_short=000,001,\nobject000_name=text_text_baba\nobject001_name=TEXT_ab\n"
        self.assertEqual(self.things(self.original(binary(layer([[BABA, KEKE]])), details)),
                         [["text_text-baba", "text-ab"]])

    def test_playing_it_directly_names_the_unknown_words(self):
        path = self.original(binary(layer([[SPARE, BABA]])))
        self.assertIn("'default'", self.isyou("replay", path, "R", status=1).stderr)
        self.assertIn("Unknown words make no rule: DEFAULT", self.isyou("play", "--plain", path).stdout)

    def test_escape_codes_stay_text(self):
        path = self.original(binary(layer(WINNABLE)), "[general]\nname=\033[2Jx\x9b\n")
        self.assertIn("name = ?[2Jx?\n", self.isyou("import", path).stdout)

    def test_either_file_names_the_level_and_a_missing_one_is_reported(self):
        self.original(binary(layer([[BABA]])))
        self.assertEqual(self.things("a.ld"), [["baba"]])
        os.remove(self.folder / "a.ld")
        self.assertIn("no .ld file", self.isyou("import", "a.l").stderr)
        self.refused("b.l", "No such file")

    def test_every_command_takes_it_as_it_is(self):
        path = self.original(binary(layer(WINNABLE)))
        self.isyou("replay", path, "RR")
        self.isyou(path, input="RR")
        self.isyou("check", path)
        self.isyou("replay", path, self.isyou("solve", path).stdout)
        self.assertIn("isyou import", self.isyou("edit", path, status=2).stderr)

    def test_nothing_is_overwritten_unasked(self):
        path = self.original(binary(layer(WINNABLE)))
        self.isyou("import", path, "new.ini")
        self.isyou("replay", "new.ini", "RR")
        self.write("new.ini", "mine")
        self.assertIn("--force", self.isyou("import", path, "new.ini", status=2).stderr)
        self.assertEqual((self.folder / "new.ini").read_text(), "mine")
        self.isyou("import", "--force", path, "new.ini")
        self.isyou("replay", "new.ini", "RR")

    def test_a_destination_is_never_another_programs_file(self):
        data = binary(layer(WINNABLE))
        self.isyou("import", "--force", self.original(data), "a.l", status=2)
        self.assertEqual((self.folder / "a.l").read_bytes(), data)


class Damage(Import):
    def test_cut_short_anywhere(self):
        data = binary(layer(WINNABLE))
        for length in range(0, len(data), 3):
            self.refused(self.original(data[:length]), "cut short")

    def test_each_fault_is_named(self):
        good = layer([[BABA]])
        full = layer([[ROCK] * 255] * 255)
        for data, message in [
            (b"[level]\nname = ours\n", "not a level of the original editor"),
            (binary(good, version=262), "version 262"),
            (binary(), "0 layers"),
            (binary(*[good] * 65), "65 layers"),
            (binary(layer([[BABA]], size=(2, 3))), "no cells"),
            (binary(layer([[BABA]], size=(258, 3))), "256 x 1 cells; the most is 255 x 255"),
            (binary(layer([[BABA]], size=(2**32 - 1, 2**32 - 1))), "the most is 255 x 255"),
            (binary(good, layer([[BABA, BABA]])), "differ in size"),
            (binary(good.replace(b"MAIN", b"MINE")), "expected 'MAIN'"),
            (binary(good[:52] + b"\xff\xff" + good[54:]), "damaged"),
            (binary(layer([[BABA]], tiles=bytes(17))), "do not match"),
            (binary(layer([[BABA]], tiles=bytes(100_000_000))), "do not match"),
            (binary(full, full), "more than 100000 things"),
            (binary(good) + bytes(1 << 20), "too large"),
            (binary(layer([[(x, y) for x in range(100, 250)] for y in range(2)])), "256 names"),
        ]:
            with self.subTest(message):
                self.refused(self.original(data), message)
        self.refused(self.original(binary(good), "x" * (2 << 20)), "larger than 1 MiB")


class Entries(Import):
    """What the .ld file places on the board."""

    def imported(self, details, rows=((NONE,) * 3,)):
        return self.things(self.original(binary(layer(rows)), details))[0]

    def test_icons(self):
        self.assertEqual(
            self.imported("[general]\nlevels=3\nselectorX=1\nselectorY=1\n[levels]\n"
                          "0X=1\n0Y=1\n0file=a\n0state=2\n0number=7\n"
                          "1X=2\n1Y=1\n1file=b\n1state=0\n1style=1\n1number=2\n1dir=1\n"
                          "2X=3\n2Y=1\n2file=\n2state=1\n3X=3\n3Y=1\n3file=deleted\n"),
            ["level:link(a):open:label(7), cursor", "level:up:link(b):hidden:label(C)", "level"])

    def test_paths_and_gates_are_any_object(self):
        self.assertEqual(
            self.imported("[general]\npaths=3\n[tiles]\nchanged_short=002,\nobject002_name=cake\n"
                          "[paths]\n0X=1\n0Y=1\n0object=object117\n1X=2\n1Y=1\n1object=object012\n"
                          "1style=1\n2X=3\n2Y=1\n2object=object002\n2gate=3\n2requirement=2\n"),
            ["line:path", "wall:path:shown", "cake:gate(2 bonuses)"])

    def test_specials_go_to_the_object_in_their_cell(self):
        self.assertEqual(
            self.imported("[general]\nspecials=3\n[specials]\n0X=1\n0Y=1\n0data=level,a,2,0\n"
                          "1X=2\n1Y=1\n1data=sign=Up, (not)=down=\n2X=3\n2Y=1\n2data=sign=Here\n",
                          [[ROCK, FLAG, NONE]]),
            ["rock:link(a):label(*1)", r"flag:says(Up, \(not\)|down)", "empty:says(Here)"])

    def test_whatever_is_left_out_is_reported(self):
        details = "[general]\nspecials=2\npaths=1\nmusic=baba\npalette=mine.png\n[paths]\n0X=9\n0Y=1\n" \
                  "[specials]\n0X=2\n0Y=3\n0data=level,a,0,0,2\n1X=1\n1Y=1\n1data=controls,up\n"
        notes = self.isyou("import", self.original(binary(layer(WINNABLE)), details)).stderr
        self.assertIn("the path at 8,0 is off the board", notes)
        self.assertIn("no object is there to carry the link", notes)
        self.assertIn("not carried over: its own palette, music, the special 'controls'", notes)

    def test_a_word_given_another_class_is_reported(self):
        path = self.original(binary(layer([[WIN]])), "[tiles]\nchanged_short=045,\nobject045_type=0\n")
        self.assertIn("the word 'win' is a noun in this level", self.isyou("import", path).stderr)

    def test_colours_and_the_keys_of_a_map(self):
        details = "[general]\npalette=ocean.png\nunlockcount=3\ncustomparent=b\n[tiles]\n" \
                  "changed_short=000,020,002,\nobject000_colour=2,2\nobject002_colour=0,3\n" \
                  "object020_colour=0,1\nobject020_activecolour=0,3\n"
        text = self.isyou("import", self.original(binary(layer(WINNABLE)), details)).stdout
        self.assertIn("parent = b\nclear = 3\npalette = ocean, baba #e65a41, text_baba #ffffff\n", text)

    def test_a_puzzle_that_is_marked_as_a_map_is_a_level(self):
        self.isyou("replay", self.original(binary(layer(WINNABLE)), "[general]\nleveltype=1\n"), "R2")

    def test_letter_tiles_bear_any_name(self):
        self.assertEqual(
            self.imported("[tiles]\nchanged_short=120,\nobject120_name=text_sh\nobject120_type=5\n",
                          [[SPARE, TEXT_SAD]]), ["text_sh:letters", "text_sad"])


class World(Import):
    def level(self, stem, name, more=""):
        self.original(binary(layer(WINNABLE)), f"[general]\nname={name}\n{more}", f"w/{stem}")

    def setUp(self):
        super().setUp()
        self.write("w/world_data.txt", "[general]\nname=My World\nauthor=Ada\nstart=9level\n")
        self.level("9level", "Top", "leveltype=1\nlevels=4\nselectorX=1\nselectorY=1\n[levels]\n"
                   "0file=2level\n0number=2\n0X=2\n0Y=1\n1file=10level\n1number=1\n1X=1\n1Y=1\n1state=2\n"
                   "2file=1level\n2style=-1\n2X=3\n2Y=1\n3file=gone\n4file=4level\n")
        self.level("1level", "Lake", "leveltype=1\nlevels=2\n[levels]\n0file=9level\n1file=3level\n")
        for stem, name in [("2level", "Two"), ("10level", "One!"), ("3level", "Wet"), ("4level", "")]:
            self.level(stem, name)
        self.write("w/2level.png", "")
        self.write("w/2level.l.tmp", "")

    def test_a_world_plays_the_same_before_and_after_import(self):
        self.isyou("import", "w")
        for pack in "w", "w-pack":
            self.assertIn("World: 2 levels won", self.isyou("replay", pack, "WR2 RWR2").stdout)

    def test_areas_are_in_the_order_of_their_titles_and_secrets_come_last(self):
        self.level("9level", "Top", "leveltype=1\nlevels=3\n[levels]\n" + "".join(
            f"{i}file={i}map\n{i}style=-1\n{i}number={i}\n{i}state={min(i, 1)}\n" for i in range(3)))
        for i, (name, link) in enumerate([("1. Secret", "2level"), ("10. Peak", "3level"), ("9. Cave", "4level")]):
            self.level(f"{i}map", name, f"leveltype=1\nlevels=1\n[levels]\n0file={link}\n")
        self.isyou("import", "w")
        names = [line[7:] for line in (self.folder / "w-pack/pack.ini").read_text().splitlines()
                 if line.startswith("name = ")]
        self.assertEqual(names[1:4], ["9. Cave", "10. Peak", "1. Secret"])

    def test_notes_have_no_limit(self):
        self.level("1level", "Lake", "leveltype=1\nlevels=150\n[levels]\n" +
                   "".join(f"{i}file=gone{i}\n" for i in range(150)))
        self.assertEqual(self.isyou("import", "w").stderr.count("1level.l leads to gone"), 150)

    def test_maps_come_too_and_give_the_order(self):
        done = self.isyou("import", "w/")
        self.assertIn("9level.l leads to gone.l, which is not in the folder", done.stderr)
        self.assertEqual(done.stdout, "Imported 4 of 4 levels into w-pack\nImported 2 of 2 maps\n")
        self.assertEqual((self.folder / "w-pack/pack.ini").read_text(),
                         "[pack]\nformat = 1\nname = My World\nauthor = Ada\nstart = map-1-top.ini\n\n"
                         "[world]\nname = Top\nlevel = 01-one.ini\nlevel = 02-two.ini\n"
                         "map = map-1-top.ini\n\n"
                         "[world]\nname = Lake\nlevel = 03-wet.ini\nmap = map-2-lake.ini\n\n"
                         "[world]\nname = Other levels\nlevel = 04-4level.ini\n")
        self.isyou("check", "w-pack")
        self.isyou("check", "w")

    def test_a_damaged_level_is_left_out(self):
        self.write("w/3level.l", b"ACHTUNG!")
        done = self.isyou("import", "w/world_data.txt", "out", status=1)
        self.assertIn("3level.l: the file is cut short", done.stderr)
        self.assertIn("3 of 4", done.stdout)
        self.isyou("check", "out")
        self.isyou("check", "w", status=1)

    def test_a_folder_in_use_is_refused(self):
        self.write("out/01-one.ini", "mine")
        self.isyou("import", "w", "out", status=2)
        self.assertEqual(os.listdir(self.folder / "out"), ["01-one.ini"])
        self.refused("out", "no levels here")
        self.isyou("import", "w", "out", "--force")
        self.isyou("check", "out")


class Keke(Import):
    EASY = {"id": "7", "author": "Ada", "solution": "srr", "ascii": ringed("B12", "F13", "b.f")}

    def test_every_character(self):
        rows = ringed("bsfoalrwkgv", "BSFOALRWKGV", "1234567890 ").replace("\n", "\r\n") + "\n"
        nouns = "baba skull flag floor grass lava rock wall keke goop love".split()
        words = "is you win defeat push stop move hot melt sink".split()
        self.write("s.json", "\ufeff" + keke_set({"id": 1, "ascii": rows}))
        self.assertEqual(self.things("s.json/1"), [nouns, ["text_" + noun for noun in nouns],
                                                   ["text_" + word for word in words] + [""]])

    def test_a_set_becomes_a_pack_and_plays_as_it_is(self):
        self.write("s.json", keke_set(self.EASY, self.EASY, {**self.EASY, "id": "../Up", "name": "Up"}))
        self.isyou("import", "s.json")
        self.assertEqual(sorted(os.listdir(self.folder / "s-pack")),
                         ["01-level-7.ini", "02-level-7-2.ini", "03-up.ini", "pack.ini"])
        self.assertIn("name = Level 7\nauthor = Ada\nsolution = WR2\n",
                      (self.folder / "s-pack/01-level-7.ini").read_text())
        self.isyou("check", "s-pack")
        self.isyou("check", "s.json")
        self.isyou("replay", "s.json/7-2", "RR")
        self.assertIn("SET.json/ID", self.isyou("replay", "s.json", "RR", status=2).stderr)
        self.refused("s.json/8", "no level '8'")

    def test_a_strange_solution_is_left_out(self):
        self.write("s.json", keke_set({**self.EASY, "solution": "r999999x"}))
        done = self.isyou("import", "s.json/7")
        self.assertNotIn("solution", done.stdout)
        self.assertIn("left out", done.stderr)

    def test_each_fault_is_named(self):
        for text, message in [
            (keke_set(self.EASY)[:-9], "not valid JSON"),
            ("[" * 100_000, "not valid JSON"),
            ("[" + "{}," * 340_000 + "1]", "no levels"),
            (keke_set(), "no levels"),
            (keke_set(*[1] * 10_001), "more than 10000 levels"),
            (" " * (2 << 20), "too large"),
            (keke_set(None), "no cells"),
            (keke_set({"ascii": "____\n_b_\n____"}), "row 2 of \"ascii\" has 3 characters"),
            (keke_set({"ascii": ringed("b?")}), "'?' in column 3"),
            (keke_set({"ascii": "___\n_bb\n___"}), "the ring"),
            (keke_set({"ascii": ringed("b" * 256)}), "larger than 255 x 255"),
            (keke_set({"ascii": ringed(*"b" * 256)}), "larger than 255 x 255"),
        ]:
            with self.subTest(message):
                self.refused(self.write("s.json", text), message)
                self.assertFalse((self.folder / "s-pack").exists())


if __name__ == "__main__":
    unittest.main()
