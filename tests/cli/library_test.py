"""libisyou as installed: what it exports and needs, and the example in isyou(3)."""
import os
import re
import subprocess
import unittest

from harness import TOP, Case, level, memory_cap

STARVED = r"""
#include <isyou.h>
#include <stdio.h>
#include <stdlib.h>

/* Takes all the memory there is, and gives it back in ever larger portions. */
int main(int count, char **arguments)
{
    static char text[8192];
    void **hoard = NULL, **block;
    while ((block = malloc(2048)))
        *block = hoard, hoard = block;
    int failures = 0, done = 0;
    for (int portion = 1; hoard && done < 3; portion += 1 + portion / 8) {
        for (int i = 0; hoard && i < portion; i++)
            block = hoard, hoard = *block, free(block);
        isyou_game *game = isyou_open(arguments[count - 1], text, sizeof text);
        done = (game != NULL) + (isyou_list(".", text, sizeof text) > 0) +
               (isyou_generate(&(isyou_recipe){.version = 1}, text, sizeof text) > 0);
        failures += done < 3;
        isyou_close(game);
    }
    printf("%d %d\n", failures > 0, done);
}
"""


@unittest.skipUnless(os.environ.get("BUILD", "release").endswith("release"), "not an installed build")
class Installed(Case):
    def setUp(self):
        super().setUp()
        self.lib = self.folder / "lib"
        built = TOP / os.environ.get("BUILD", "build/release") / "lib"
        self.shell(f"make -s -C '{TOP}' -o library install-library PREFIX=\"$PWD\" LIB='{built}'")

    def shell(self, command, **options):
        environment = {**os.environ, "PKG_CONFIG_PATH": str(self.lib / "pkgconfig"),
                       "LD_LIBRARY_PATH": str(self.lib), "MAKEFLAGS": ""}
        done = subprocess.run(command, shell=True, cwd=self.folder, env=environment, text=True,
                              capture_output=True, **options)
        self.assertEqual((done.returncode, done.stderr), (0, ""), command)
        return done.stdout

    def test_it_exports_its_header_alone_and_needs_no_terminal(self):
        declared = set(re.findall(r"\b(isyou_\w+)\(", (self.folder / "include/isyou.h").read_text()))
        for listing in ["nm -D lib/libisyou.so", "nm -g lib/libisyou.a"]:
            self.assertEqual(set(re.findall(r"^\w+ \w (\w+)", self.shell(listing), re.M)), declared)
        self.assertNotRegex(self.shell("objdump -p lib/libisyou.so"), "curses|termkey|tinfo")

    def test_the_manual_s_example_links_both_ways(self):
        page = (TOP / "man/isyou.3").read_text()
        example, = re.findall(r"^\.Bd -literal[^\n]*\n(.*?)^\.Ed", page, re.M | re.S)
        self.write("example.c", example.replace("\\e", "\\"))
        for static in ["", "--static"]:
            self.shell(f"cc -Wall example.c $(pkg-config {static} --cflags --libs isyou)")
            self.assertRegex(self.shell("./a.out"), r"^\d+ moves\n$")
            self.shell("rm -f lib/libisyou.so*")

    def test_it_outlives_a_lack_of_memory_in_silence(self):
        self.write("starved.c", STARVED)
        self.write("level.ini", level())
        self.shell("cc starved.c $(pkg-config --cflags --libs isyou)")
        self.assertEqual(self.shell("./a.out level.ini", preexec_fn=memory_cap(64)), "1 3\n")


if __name__ == "__main__":
    unittest.main()
