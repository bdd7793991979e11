"""isyou solve: what it prints, and the limits that it keeps."""
import os
import pty
import resource
import select
import signal
import subprocess
import unittest

from harness import ISYOU, Case, level

PATIENCE = 60  # seconds of silence

KITCHEN = """[level]
rules = kitchen
[legend]
Y = floor_you, tomato
W = floor_win, cheese:cut
t = tomato
c = cheese
k = knife
[map]
Y.W...
t.c..k
"""

# The flag is out of reach, but so many rocks can be pushed about that no search will show it;
# and HIDE, which is in reach, is a word that the short cut to a proof does not know.
ENDLESS = level("R=P.W=S\n#######\n" + "b.r.r..\n.r.r.r.\n.......\n" * 3 + "RPR=R.m\n#######\nf......",
                legend="R = text_rock\nP = text_push\nW = text_wall\nS = text_stop\n"
                       "m = text_hide\n# = wall\nr = rock\n")

GOALS = """[legend]
B = text_baba
R = text_rock
L = text_level
= = text_is
Y = text_you
! = text_win
b = baba
[map]
B=Y...
bR.=!.
.L..=B
"""


class Solve(Case):
    def stats(self, done):
        return dict(field.split("=") for field in done.stderr.splitlines()[-1].split())

    def test_only_the_moves_are_printed(self):
        done = self.isyou("solve", self.write("a.ini", level(keys="solution = R2LR2")))
        self.assertEqual((done.stdout, done.stderr), ("R3\n", ""))

    def test_the_kitchen_is_solved(self):
        name = self.write("k.ini", KITCHEN)
        done = self.isyou("solve", "--shortest", name)
        self.assertEqual(done.stdout, "RUR\n")
        self.isyou("replay", name, done.stdout)

    def test_stats_give_the_length_and_the_bound(self):
        stats = self.stats(self.isyou("solve", "--shortest", "--stats", self.write("a.ini", level())))
        self.assertEqual((stats["result"], stats["moves"], stats["at_least"]), ("solved", "3", "3"))

    def test_a_goal_may_be_a_rule_or_an_ending(self):
        name = self.write("a.ini", GOALS)
        for goal, moves in ("rock is win", "R"), ("LEVEL  IS Baba", "DR2"), ("baba is you", ""):
            self.assertEqual(self.isyou("solve", "--shortest", "--goal", goal, name).stdout, moves + "\n")
        self.assertIn("proven unsolvable", self.isyou("solve", "--goal", "rock is not win", name, status=1).stderr)

    def test_a_bad_goal_is_explained(self):
        name = self.write("a.ini", GOALS)
        for goal, why in ("rock is", "not a sentence"), ("", "not a sentence"), ("rock is wim", "no word 'wim'"), \
                         ("rock and baba is win", "one subject"), ("not " * 20, "at most 16"):
            self.assertIn(why, self.isyou("solve", "--goal", goal, name, status=2).stderr)

    def test_a_given_solution_is_shortened(self):
        name = self.write("a.ini", level())
        self.assertEqual(self.isyou("solve", "--improve", "R2L2 R Z R9", name).stdout, "R3\n")
        self.assertIn("do not win", self.isyou("solve", "--improve", "R2", name, status=2).stderr)
        self.assertIn("column 2", self.isyou("solve", "--improve", "RQ", name, status=2).stderr)

    def test_a_dense_board_gives_up_within_its_memory(self):
        rows = ["B=Y.F=!.R=P".ljust(255, "."), "." * 255, "b" + "r." * 127] + ["rr." * 85, "r.r" * 85] * 126
        name = self.write("a.ini", GOALS.split("[map]")[0] + "F = text_flag\nP = text_push\nr = rock\n[map]\n"
                          + "\n".join(rows) + "\n")
        for mib in 8, 38:
            done = self.isyou("solve", "--stats", "--time", "600", "--memory", str(mib), name, status=1)
            self.assertIn("out of memory (see --memory)", done.stderr)
            self.assertLessEqual(int(self.stats(done)["mib"]), mib)

    def test_a_board_with_thousands_of_words_stops_near_its_limit_on_work(self):
        rows = ["B=Y.b".ljust(255, ".")] + ["." * 255, "..!" * 85, "." * 255] * 40
        name = self.write("a.ini", GOALS.split("[map]")[0] + "[map]\n" + "\n".join(rows) + "\n")
        done = self.isyou("solve", "--stats", "--work", "0.2", name, status=1)
        self.assertLess(float(self.stats(done)["work"]), 0.5)

    def test_a_limit_on_processor_time_ends_the_search_like_any_other(self):
        done = subprocess.run([ISYOU, "solve", "--time", "600", self.write("a.ini", ENDLESS)], cwd=self.folder,
                              capture_output=True, text=True,
                              preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (1, 60)))
        self.assertEqual(done.returncode, 1)
        self.assertIn("gave up: out of processor time", done.stderr)

    def test_a_proof_is_told_from_giving_up(self):
        done = self.isyou("solve", "--stats", self.write("a.ini", level("b......")), status=1)
        self.assertEqual(done.stdout, "")
        self.assertIn("proven unsolvable", done.stderr)
        self.assertEqual(self.stats(done)["result"], "unsolvable")

    def test_each_limit_is_named(self):
        name = self.write("a.ini", ENDLESS)
        for options, why in (["--time", "0.05"], "time"), (["--work", "0.05"], "work"), \
                            (["--memory", "1", "--time", "600"], "memory"):
            done = self.isyou("solve", *options, name, status=1)
            self.assertEqual(done.stdout, "")
            self.assertIn(f"gave up: out of {why}", done.stderr)

    def test_equal_work_gives_equal_results(self):
        name = self.write("a.ini", ENDLESS)
        first, second = (self.stats(self.isyou("solve", "--stats", "--work=0.1", name, status=1))
                         for _ in range(2))
        self.assertEqual(first["positions"], second["positions"])

    def test_bad_options_are_refused(self):
        name = self.write("a.ini", level())
        for option in "--time=soon", "--time=-1", "--memory=0", "--work=0", "--seats=1":
            self.assertIn(option.split("=")[0], self.isyou("solve", option, name, status=2).stderr)

    def read_until(self, master, wanted):
        shown = b""
        while wanted not in shown:
            try:
                more = os.read(master, 4096) if select.select([master], [], [], PATIENCE)[0] else b""
            except OSError:  # how Linux says that the other end has closed
                more = b""
            self.assertTrue(more, f"the solver never showed {wanted!r}, only {shown!r}")
            shown += more

    def test_progress_shows_on_a_terminal_until_interrupted(self):
        master, terminal = pty.openpty()
        self.addCleanup(os.close, master)
        solver = subprocess.Popen([ISYOU, "solve", "--time", "60", self.write("a.ini", ENDLESS)],
                                  cwd=self.folder, stdout=subprocess.PIPE, stderr=terminal,
                                  env={**os.environ, "TERM": "xterm"})
        self.addCleanup(solver.communicate)
        self.addCleanup(solver.kill)
        os.close(terminal)  # so that reading ends when the solver does
        self.read_until(master, b"positions")
        solver.send_signal(signal.SIGINT)
        self.read_until(master, b"gave up: interrupted")
        self.assertEqual((solver.stdout.read(), solver.wait()), (b"", 1))


if __name__ == "__main__":
    unittest.main()
