"""Each limit on files holds at its value and is refused past it, under a 512 MiB cap."""
import unittest

from harness import SANITIZED, Case, level, memory_cap

MIB = 1 << 20


def board(width, height, things="rock"):
    return f"[legend]\nr = {things}\n[map]\n" + ("r" * width + "\n") * height


def legend(names):
    entries = "".join(f"{chr(0x4E00 + i)} = {name}\n" for i, name in enumerate(names))
    return f"[legend]\n{entries}[map]\n.\n"


def padded(size):
    return level().encode().ljust(size, b"\n")


class Limits(Case):
    def limit(self, within, past, message):
        self.isyou("replay", self.write("a.ini", within), "W", status=1)
        self.assertIn(message, self.isyou("check", self.write("b.ini", past), status=1).stderr)
        self.assertIn(message, self.isyou("replay", "b.ini", "W", status=2).stderr)

    def test_file_size(self):
        self.limit(padded(MIB), padded(MIB + 1), "too large; the limit is 1 MiB")

    def test_width(self):
        self.limit(board(255, 255), board(256, 1), "256 cells wide; the limit is 255")

    def test_height(self):
        self.limit(board(1, 255), board(1, 256), "too tall; the limit is 255")

    def test_things(self):
        self.limit(board(250, 200, "tile, rock"), board(250, 201, "tile, rock"),
                   "too many things on the map; the limit is 100000")

    def test_stack(self):
        self.limit(board(1, 1, "rock," * 64), board(1, 1, "rock," * 65), "the limit is 64")

    def test_glyphs(self):
        self.limit(legend(["rock"] * 4096), legend(["rock"] * 4097), "the limit is 4096")

    def test_names(self):
        names = [f"thing{i}" for i in range(257)]
        self.limit(legend(names[:256]), legend(names), "a level may add 256")
        self.limit(legend(["n" * 40]), legend(["n" * 41]), "expected up to 40")

    def test_a_huge_file_is_not_read_to_its_end(self):
        with open(self.folder / "a.ini", "wb") as file:
            file.truncate(4 << 30)
        self.assertIn("too large", self.isyou("replay", "a.ini", status=2).stderr)

    def test_a_file_of_mistakes_gets_a_short_answer(self):
        for head, line in [("[level]\n", "x\n"), ("[level]\n", "nam=1\n"), ("", "[x]\n"),
                           ("[legend]\n", "r=text_zz\n"), ("[map]\n", "?"), ("", "\0a"),
                           ("[level]\nname=\n", " x\n"), ("[level]\n", "name=\n")]:
            text = head + line * ((MIB - 20) // len(line))
            errors = self.isyou("check", self.write("a.ini", text), status=1).stderr
            self.assertLess(len(errors), 30_000)

    @unittest.skipIf(SANITIZED, "ASan cannot run under a cap")
    def test_too_little_memory_ends_in_a_message(self):
        name = self.write("a.ini", padded(MIB))
        done = self.isyou("replay", name, status=2, preexec_fn=memory_cap(24))
        self.assertEqual(done.stderr, "a.ini: out of memory\n")


if __name__ == "__main__":
    unittest.main()
