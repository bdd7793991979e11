"""Includes point one way, down to the engine, and the engine stands alone."""
import os
import re
import subprocess
import unittest

from harness import TOP

# Each folder may include itself and those before it.
LAYERS = "engine util format world import solver generate lib lint term view store play edit net cli web".split()
SOURCES = sorted((TOP / "src").rglob("*.[ch]"))


def layer(path):
    return path.relative_to(TOP / "src").parts[0]


def includes(path, bracket):
    return re.findall(rf'^#include {bracket}(.*)[">]', path.read_text(), re.M)


class Layers(unittest.TestCase):
    def test_includes_point_down(self):
        self.assertTrue(SOURCES)
        for path in SOURCES:
            allowed = LAYERS[:LAYERS.index(layer(path)) + 1]
            for name in includes(path, '"'):
                self.assertIn(name.split("/")[0], allowed, f"{path} includes {name}")

    def test_all_headers_compile_together(self):
        """So that no name means two things."""
        source = "".join(f'#include "{path.relative_to(TOP / "src")}"\n'
                         for path in SOURCES if path.suffix == ".h")
        flags = (TOP / os.environ.get("BUILD", "build/release") / "flags").read_text()
        result = subprocess.run(f"{flags.strip()} -w -fsyntax-only -x c -", shell=True, cwd=TOP,
                                input=source, capture_output=True, text=True)
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_only_term_knows_the_terminal_libraries(self):
        for path in SOURCES:
            if layer(path) != "term":
                self.assertNotRegex(" ".join(includes(path, "<")), "curses|termkey", path)

    def test_the_engine_has_no_io_and_no_globals(self):
        build = TOP / os.environ.get("BUILD", "build/release")
        if build.name != "release":
            self.skipTest("instrumented objects have globals of their own")
        objects = [build / path.relative_to(TOP).with_suffix(".o") for path in SOURCES
                   if layer(path) == "engine" and path.suffix == ".c"]
        table = subprocess.run(["objdump", "-t", *objects], check=True, capture_output=True,
                               text=True).stdout
        self.assertEqual(re.findall(r" O \.(?:bss|data(?!\.rel\.ro))\S*\s.*", table), [])
        calls = set(re.findall(r"\*UND\*\s+\w+ (\w+)", table))
        self.assertFalse(calls & {"open", "fopen", "read", "write", "fwrite", "printf", "fprintf",
                                  "puts", "time", "clock_gettime", "rand", "getenv", "exit"})


if __name__ == "__main__":
    unittest.main()
