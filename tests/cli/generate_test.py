"""isyou generate. unit/generate_test.c checks the levels themselves."""
import unittest

from harness import Case


class Generate(Case):
    def test_a_count_gives_the_levels_of_consecutive_seeds(self):
        each = [self.isyou("generate", "--seed", seed).stdout for seed in "789"]
        self.assertEqual(len(set(each)), 3)
        self.assertEqual(self.isyou("generate", "--seed=7", "--count=3").stdout, "---\n".join(each))
        self.isyou("generate", "--seed=7", "--count=3", "--output=a/b")
        self.assertEqual([(self.folder / f"a/b/{seed}.ini").read_text() for seed in "789"], each)
        self.isyou("check", "a/b")

    def test_a_file_that_differs_is_not_overwritten(self):
        for _ in range(2):
            self.isyou("generate", "--seed=1", "--output=.")
        error = self.isyou("generate", "--seed=1", "--changes=2", "--output=.", status=2).stderr
        self.assertIn("another level is there", error)
        self.assertEqual((self.folder / "1.ini").read_text(), self.isyou("generate", "--seed=1").stdout)

    def test_wrong_options_are_named(self):
        self.assertIn("a seed is needed", self.isyou("generate", status=2).stderr)
        for options, clue in [("--size=big", "not a size"), ("--size=5x9", "7 to 40"),
                              ("--rules=chess", "words or kitchen"), ("--words=push,tele", "some of"),
                              ("--generator=2", "--generator"), ("--changes=7", "--changes"),
                              ("--count=2000000000", "--count"),
                              ("--rules=kitchen --changes=6 --words=you", "more words")]:
            with self.subTest(options):
                self.assertIn(clue, self.isyou("generate", "--seed=1", *options.split(), status=2).stderr)


if __name__ == "__main__":
    unittest.main()
