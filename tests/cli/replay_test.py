"""isyou replay, and how a command is chosen."""
import json
import os
import resource
import subprocess
import unittest

from harness import ISYOU, TOP, Case, level, memory_cap


class Replay(Case):
    def setUp(self):
        super().setUp()
        self.write("a.ini", level(keys="name = Stroll"))

    def steps(self, name, moves, status):
        output = self.isyou("replay", "--json", name, moves, status=status).stdout
        return [json.loads(line) for line in output.splitlines()]

    def test_lines_outlast_a_win_and_a_bad_move(self):
        lines = ["R2", "", "L ?", "R", "R # over", "R" * (2 << 20), "X", "R3"]
        output = self.isyou("replay", "--lines", "--json", "a.ini", input="\n".join(lines)).stdout
        answers = [json.loads(line) for line in output.splitlines()]
        self.assertEqual([(a["move"], a["result"], a["status"]) if "move" in a else
                          (a["line"], a["column"]) for a in answers],
                         [(0, None, "playing"), (2, "changed", "playing"), (2, "changed", "playing"),
                          (3, 3), (3, "changed", "won"), (4, "over", "won"), (6, 1),
                          (5, "changed", "playing"), (8, "changed", "won")])
        self.assertIn("too long", answers[6]["error"])

    def test_each_line_is_answered_before_the_next_is_read(self):
        with subprocess.Popen([ISYOU, "replay", "--lines", "a.ini"], cwd=self.folder, text=True,
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE) as game:
            def answer(line):
                print(line, end="", file=game.stdin, flush=True)
                return next(text for text in game.stdout if text.startswith(("Outcome:", "Error:")))
            self.assertEqual(answer(""), "Outcome: playing after 0 moves\n")
            self.assertRegex(answer("?\n"), "^Error: 1:1: ")
            self.assertEqual(answer("R3\n"), "Outcome: won after 3 moves\n")
            self.assertEqual(answer("Z\n"), "Outcome: playing after 4 moves\n")
        self.assertEqual(game.returncode, 1)

    def test_the_last_board_its_rules_and_the_outcome(self):
        self.assertEqual(self.isyou("replay", "a.ini", "R3").stdout, """\
Stroll

B=Y.F=!
...b...

Key:
  B text_baba   = text_is   Y text_you   F text_flag   ! text_win   b baba

Stacks:
  3,1 baba+flag

Rules:
  BABA IS YOU
  FLAG IS WIN

Outcome: won after 3 moves
""")

    def test_a_piped_level_is_a_replay(self):
        self.assertIn("won after 3 moves", self.isyou("a.ini", input="r\nR9").stdout)
        self.assertIn("playing after 1 move\n", self.isyou("a.ini", input="R", status=1).stdout)
        self.assertIn("move 3 R won", self.isyou("--trace", "a.ini", input="R3").stdout)

    def test_being_stuck_says_why(self):
        self.write("b.ini", level(".......\nB=Y....\nb......").replace("B=Y.F", "....F"))
        output = self.isyou("replay", "b.ini", "U", status=1).stdout
        self.assertIn("stuck after 1 move: nothing is YOU", output)

    def test_the_trace_lists_changes_and_stops_at_a_win(self):
        lines = self.isyou("replay", "a.ini", "--trace", "DWz x R3 L").stdout.splitlines()
        self.assertEqual(lines[:2], ["move 0 - playing", "+ 0 0 text_baba right"])
        self.assertEqual(lines[9:17], [
            "move 1 D playing", "- 0 1 baba right", "+ 0 1 baba down", "move 2 W playing",
            "move 3 Z playing", "- 0 1 baba down", "+ 0 1 baba right", "move 4 X playing"])
        self.assertEqual(lines[-3:], ["move 7 R won", "- 2 1 baba right", "+ 3 1 baba right"])

    def test_json_has_the_board_rules_and_status(self):
        start, *_, last = self.steps("a.ini", "R3", 0)
        self.assertEqual((start["move"], start["input"], start["status"]), (0, None, "playing"))
        self.assertIn({"x": 3, "y": 1, "name": "baba", "facing": "right"}, last.pop("board"))
        self.assertEqual(last, {
            "format": 1, "move": 3, "input": "R", "result": "changed", "status": "won",
            "outcome": "win", "bonuses": 0, "rules": ["BABA IS YOU", "FLAG IS WIN"],
            "cancelled": [], "width": 7, "height": 2})

    def test_other_outcomes_are_named(self):
        legend = "L = text_level\nE = text_end\nO = text_bonus\nN = text_noundo"
        cases = [
            ("b..f...", "F=E", "R3", 0, "won after 3 moves: END was reached", {"outcome": "end"}),
            ("b..f...", "F=O", "R3", 1, "Bonuses: 1", {"bonuses": 1}),
            ("b......\nL=F....", "F=!", "R", 1, "LEVEL IS FLAG", {"became": "flag"}),
            ("b......\nL=N....", "F=!", "RZ", 1, "forbidden by the rules: 1", {"result": "forbidden"}),
        ]
        for rows, rule, moves, status, text, members in cases:
            with self.subTest(text):
                self.write("b.ini", level(rows, legend=legend).replace("F=!", rule))
                self.assertIn(text, self.isyou("replay", "b.ini", moves, status=status).stdout)
                self.assertLessEqual(members.items(), self.steps("b.ini", moves, status)[-1].items())

    def test_the_kitchen_and_seats(self):
        pack = TOP / "tests/compat/pack-1"
        goal = self.steps(pack / "supper.ini", "R2", 0)[0]["goal"]
        self.assertEqual([piece["name"] for piece in goal], ["egg", "bread:cut:cooked"])
        self.assertEqual(self.steps(pack / "more/pair.ini", "@2L", 1)[1]["seat"], 2)
        trace = self.isyou("replay", "--trace", pack / "more/pair.ini", "R @2L").stdout
        self.assertIn("move 2 @2L won", trace)

    def test_version_one_of_the_level_format_still_plays(self):
        output = self.isyou("check", TOP / "tests/compat/level-1.ini", TOP / "tests/compat/pack-1")
        self.assertIn("3 levels: 0 errors, 1 warning", output.stdout)
        output = self.isyou("replay", TOP / "tests/compat/level-1.ini", "R2D").stdout
        self.assertTrue(output.startswith("Version ; One\n\nC=Y.F=!\n...#..?\n..c#...\n"), output)

    def test_a_program_can_play_through_pipes(self):
        with subprocess.Popen([ISYOU, "replay", "--json", "a.ini"], cwd=self.folder, text=True,
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE) as game:
            while json.loads(game.stdout.readline())["status"] != "won":
                print("R", file=game.stdin, flush=True)
            self.assertEqual(game.wait(), 0)

    def test_memory_does_not_grow_with_the_input(self):
        moves = b"RL" * 400_000 + b" " * (80 << 20)
        done = self.isyou("a.ini", input=moves, status=1, preexec_fn=memory_cap(72))
        self.assertIn("after 800000 moves", done.stdout)

    def test_bad_moves_are_unusable(self):
        done = self.isyou("replay", "--trace", "a.ini", "R\nR q", status=2)
        self.assertRegex(done.stderr, r"^<moves>:2:3: 'q' is not a move; expected")
        self.assertNotIn("move 1", done.stdout)
        self.assertIn("<stdin>:1:4: ", self.isyou("a.ini", input="R3 ?\n", status=2).stderr)

    def test_a_bad_level_is_unusable(self):
        self.write("b.ini", level("b..q..."))
        self.assertRegex(self.isyou("b.ini", status=2).stderr, r"^b.ini:14:4: 'q' is not in")
        self.assertIn("c.ini: cannot open: No such", self.isyou("c.ini", status=2).stderr)
        self.assertIn("expected one level", self.isyou("replay", ".", status=2).stderr)

    def test_a_closed_pipe_ends_in_a_message(self):
        reader, writer = os.pipe()
        os.close(reader)
        done = self.isyou("replay", "--trace", "a.ini", "W1000000", stdout=writer, status=2)
        os.close(writer)
        self.assertEqual(done.stderr, "isyou: cannot write the output: Broken pipe\n")

    def test_a_full_disk_ends_in_a_message(self):
        for arguments in (["replay", "a.ini", "R3"], ["check", "a.ini"], ["--help"]):
            with open(self.folder / "out", "wb") as out:
                done = self.isyou(*arguments, stdout=out, status=2, preexec_fn=lambda:
                                  resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10)))
            self.assertIn("isyou: cannot write the output: File too large\n", done.stderr)


class Arguments(Case):
    def test_version(self):
        self.assertRegex(self.isyou("--version").stdout, r"^isyou \d+\.\d+\.\d+\n$")

    def test_every_command_has_help_that_fits_and_is_in_the_manual(self):
        overview = self.isyou("--help").stdout
        commands = [line.split()[0] for line in
                    overview.split("Commands:\n")[1].split("\n\n")[0].splitlines()]
        self.assertLessEqual({"replay", "check", "solve", "import"}, set(commands))
        for command in commands:
            pages = [TOP / "man/isyou.6", *TOP.glob(f"man/isyou-{command}.6")]
            manual = "".join(page.read_text() for page in pages)
            text = self.isyou(command, "--help").stdout
            self.assertEqual(text, self.isyou("help", command).stdout)
            self.assertTrue(text.startswith(f"usage: isyou {command} "))
            for line in (text + overview).splitlines():
                self.assertLessEqual(len(line), 80, line)
                if line.startswith("  --"):
                    self.assertTrue(line.split()[0][1:] in manual, f"{command}: {line}")

    def test_mistakes_are_named(self):
        for arguments, message in [
            (["chekc", "x"], "did you mean 'check'?"),
            (["replay"], "replay needs LEVEL or PACK [MOVES]"),
            (["replay", "a", "b", "c"], "unexpected argument 'c'"),
            (["replay", "--trce", "a"], "did you mean --trace?"),
            (["replay", "--trace=1", "a"], "--trace takes no value"),
            (["replay", "--trace", "--json", "a"], "choose one"),
            (["check", "a", "--time"], "--time needs SECONDS"),
            (["check", "a", "--time=nan"], "--time takes a number"),
            (["check", "--", "--time"], "--time: cannot open"),
        ]:
            self.assertIn(message, self.isyou(*arguments, status=2).stderr)


if __name__ == "__main__":
    unittest.main()
