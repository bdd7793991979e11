"""What the command-line tests share: a scratch folder, and a way to run the program in it."""
import os
import resource
import subprocess
import tempfile
import unittest
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
ISYOU = os.path.abspath(os.environ.get("ISYOU", TOP / "isyou"))
SANITIZED = os.environ.get("BUILD", "").endswith("sanitize")

LEGEND = """[legend]
B = text_baba
= = text_is
Y = text_you
F = text_flag
! = text_win
b = baba
f = flag
"""


def level(rows="b..f...", keys="", legend=""):
    """BABA IS YOU and FLAG IS WIN above the given rows; R3 wins the usual ones."""
    return f"[level]\n{keys}\n{LEGEND}{legend}\n[map]\nB=Y.F=!\n{rows}\n"


def memory_cap(mebibytes):
    """For preexec_fn. ASan reserves terabytes, so it runs without the cap."""
    limit = mebibytes << 20
    return None if SANITIZED else lambda: resource.setrlimit(resource.RLIMIT_AS, (limit, limit))


class Case(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name, contents):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return name

    def isyou(self, *arguments, status=0, input=b"", **options):
        """Runs it in the scratch folder under a 512 MiB cap, and checks the exit status."""
        options = {"stdout": subprocess.PIPE, "preexec_fn": memory_cap(512), **options}
        done = subprocess.run([ISYOU, *arguments], cwd=self.folder, stderr=subprocess.PIPE,
                              input=input.encode() if isinstance(input, str) else input, **options)
        done.stdout, done.stderr = (done.stdout or b"").decode(), done.stderr.decode()
        if status is not None:
            self.assertEqual(done.returncode, status, done.stdout[-2000:] + done.stderr[-2000:])
        return done
