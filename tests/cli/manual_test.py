"""Every example in the README and the man pages, taken from the page and run.

Some cannot run as they stand, and are brought as near as can be:
  - `make` is only asked what it would do, since it would use apt and sudo (.ci/run does both);
  - /srv/isyou, /usr/local/bin and port 8080 become a scratch folder, this build and a free port;
  - a forced command runs without SSH, and sshd only parses its file (gateway_test.py and
    screen/kiosk_test.c go through a real one);
  - GNU parallel uses this machine alone.
The README's picture is checked by screen/readme_test.c, and the one-line sentences of
isyou-words(7) by unit/glossary_test.c. The programs in isyou(3) and isyou-python(7) are run by
library_test.py and python/package_test.py.
"""
import http.client
import json
import re
import shlex
import shutil
import subprocess
import sys
import textwrap
import unittest

from coop import PATIENCE, CoopCase, Program
from gateway_test import SSHD, WebSocket, free_port
from harness import ISYOU, TOP, level
from import_test import WINNABLE, binary, layer
from terminal import Terminal


def examples_in(path):
    text = path.read_text()
    if path.name == "README":
        return [textwrap.dedent(block) for block in re.findall(r"\n\n((?:    .*\n|\n(?=    ))+)", text)]
    found = re.findall(r"^\.Bd -literal[^\n]*\n(.*?)^\.Ed|^\.Dl (\$[^\n]*\n)", text, re.M | re.S)
    return [(block or line).replace("\\&", "").replace("\\e", "\\") for block, line in found]


PAGES = {path.name: path for path in [TOP / "README", *(TOP / "man").iterdir()]}
UNCLAIMED = {(page, text) for page, path in PAGES.items() for text in examples_in(path)
             if page not in ("isyou.3", "isyou-python.7")}


def runs(page, *clues):
    """Hands the test those examples of the page that hold the clues, one for each."""
    def example(clue):
        found = [text for text in examples_in(PAGES[page]) if clue in text]
        assert len(found) == 1, f"{len(found)} examples in {page} hold {clue!r}"
        UNCLAIMED.discard((page, found[0]))
        return found[0]
    examples = [example(clue) for clue in clues]
    return lambda test: lambda self: test(self, *examples)


def commands(example):
    return re.findall(r"^\$ (.*)", example.replace("\\\n", ""), re.M)


def needs(program):
    return unittest.skipUnless(shutil.which(program), f"{program} is not installed")


class Reader(CoopCase):
    """Someone at a shell, with isyou in this folder and in PATH."""

    def setUp(self):
        super().setUp()
        (self.folder / "isyou").symlink_to(ISYOU)
        self.env = self.environment("reader", XDG_RUNTIME_DIR=str(self.folder / "run"))
        self.env["PATH"] = f"{self.folder}:{self.env['PATH']}"
        (self.folder / "run").mkdir(0o700)

    def local(self, command):
        return command.replace("/srv/isyou", str(self.folder)).replace("/usr/local/bin/", "")

    def shell(self, command, input="", cwd=None):
        done = subprocess.run(["sh", "-ec", self.local(command)], cwd=cwd or self.folder, input=input,
                              env=self.env, text=True, capture_output=True, timeout=5 * PATIENCE)
        self.assertEqual(done.returncode, 0, command + "\n" + done.stdout + done.stderr)
        return done.stdout

    def start(self, command):
        return Program(self, "sh", "-c", "exec " + self.local(command), env=self.env)

    def terminal(self, command):
        return Terminal(self, "sh", "-c", "exec " + self.local(command), env=self.env)

    def host(self, command="isyou serve"):
        server = self.start(command)
        server.expect("Serving ")
        return server

    def forced_command(self, key_line):
        return re.fullmatch(r'restrict,pty,command="(.*)" ssh-ed25519 \S+\n',
                            key_line.replace("\\\n", ""))[1]


class Readme(Reader):
    @runs("README", "make deps play", "make deps test")
    def test_make(self, play, test):
        plans = [self.shell(command.replace("sudo ", "") + " --dry-run", cwd=TOP)
                 for command in commands(play + test)]
        self.assertEqual(len(plans), 3)
        for plan, step in zip(plans, ["apt-get install", "tests/run", "install -m 755"]):
            self.assertIn(step, plan)

    @runs("README", "Arrows move")
    def test_the_picture_is_of_the_first_level(self, picture):
        title = picture.splitlines()[0].strip().split("  ")[1]
        self.assertIn(title, self.shell("isyou --plain classic"))

    @runs("README", "$ echo")
    def test_a_pipe(self, example):
        self.assertEqual(self.shell(*commands(example)), example.split("\n", 1)[1])

    @runs("README", "./isyou solve")
    def test_the_commands(self, example):
        solve, edit, check, convert, serve, join, watch, wins, config = commands(example)
        moves, solved = self.shell(solve), shlex.split(solve)[2]

        editor = self.terminal(edit)  # with the steps of isyou-edit(6), "A first level"
        editor.expect("Editing")
        for sentence in "baba is you", "flag is win", "*baba . . *flag":
            editor.press(f"t{sentence}\r")
        editor.press("p", then="Testing")
        editor.press("lll", then="ecorded")
        editor.press("s", then="Saved")
        editor.press("q")
        self.assertEqual(editor.finish(), 0)
        self.assertIn("the solution wins in 3 moves", self.shell(check))

        self.write("1level.l", binary(layer(WINNABLE)))
        self.write("1level.ld", "")
        self.shell(convert)
        self.shell("isyou replay imported.ini R2")

        self.host(serve)
        self.terminal(join).expect("ADA")
        self.terminal(watch).expect("pause")
        self.shell(f"isyou --plain {solved}", input=moves)
        self.assertTrue(self.shell(wins).endswith("\t" + moves))
        self.assertIn("[keys]", self.shell(config))

    @needs("man")
    @runs("README", "man -l")
    def test_reading_the_manual(self, example):
        text = self.shell(*commands(example), cwd=TOP)
        if "minimized" in text:
            self.skipTest("man is only a stub here")
        self.assertIn("SYNOPSIS", text)

    def test_every_page_is_listed(self):
        listed = re.findall(r"^\| man/(\S+)", PAGES["README"].read_text(), re.M)
        self.assertEqual(set(listed), set(PAGES) - {"README"})


class Game(Reader):
    @runs("isyou.6", "[save]")
    def test_a_save(self, example):
        self.write("a.ini", level("......f\n.......\nb......"))
        for moves in "R3U2", "Z":
            self.shell("isyou --plain a.ini", input=moves)
        saved, = self.folder.rglob("attempt-*.save")
        any_board = re.sub("[0-9a-f]{16}", "[0-9a-f]{16}", re.escape(example))
        self.assertRegex(saved.read_text(), any_board + r"\Z")

    @runs("isyou.6", "[settings]")
    def test_a_config_file(self, example):
        self.write("reader/.config/isyou/config.ini", example)
        in_force = [line.split() for line in self.shell("isyou config").splitlines()]
        for line in example.splitlines():
            self.assertIn(line.split(), in_force)

    @runs("isyou.6", "ForceCommand", "--profile one")
    def test_kiosks(self, config, key_line):
        for command in re.search("ForceCommand (.*)", config)[1], self.forced_command(key_line):
            self.terminal(command).expect("Level select")
        if SSHD:  # it may want other things, but names the file for a fault in that
            done = subprocess.run([SSHD, "-t", "-f", self.write("example", config)],
                                  cwd=self.folder, capture_output=True, text=True)
            self.assertNotIn("example", done.stderr)

    @runs("isyou.6", "move 1 D")
    def test_a_trace(self, example):
        self.write("a.ini", level("b......\n.......\nf......"))
        self.assertIn(example, self.shell("isyou replay --trace a.ini D2"))

    def solve_a_pack(self, command):
        self.write("pack/pack.ini", "[pack]\n")
        self.write("pack/a.ini", level())
        self.write("pack/b c.ini", level("b.f...."))
        self.assertEqual(sorted(self.shell(command).replace("\t", " ").splitlines()),
                         ["pack/a.ini R3", "pack/b c.ini R2"])

    @runs("isyou.6", "xargs")
    def test_solving_on_four_cores(self, example):
        self.solve_a_pack(example)

    @runs("isyou.6", "parallel")
    def test_solving_with_parallel(self, example):
        self.shell("sh -n", input=example)
        if "GNU" not in self.shell("parallel --version || true"):
            self.skipTest("GNU parallel is not installed")
        self.solve_a_pack(example.replace("-S one,two --transfer --cleanup", ""))

    @runs("isyou.6", "$ level=", "$ isyou check")
    def test_the_last_section(self, solve, check):
        self.assertIn("Outcome: won", self.shell("\n".join(commands(solve))))
        self.assertIn(" 0 errors", self.shell(*commands(check)))

    @runs("isyou.6", "import json")
    def test_a_bot(self, example):
        self.assertRegex(self.shell(shlex.quote(sys.executable), input=example),
                         r"^(won after \d+|\w+ after 1000) moves\n$")


class Levels(Reader):
    @runs("isyou-level.5", "Loose Brick", "Side Order", "[pack]")
    def test_a_pack(self, words, kitchen, pack):
        for name, text in [("pack", pack), ("loose-brick", words), ("second-coat", words),
                           ("kitchen/side-order", kitchen)]:
            self.write(f"p/{name}.ini", text)
        self.assertEqual(self.shell("isyou check --strict p").count("solution wins"), 3)

    @runs("isyou-world.5", "The Lane", "[pack]")
    def test_a_world(self, lane, pack):
        self.write("p/lane.ini", lane)
        self.write("p/pack.ini", pack)
        for name in "loose-brick", "second-coat", "cellar":
            self.write(f"p/{name}.ini", examples_in(PAGES["isyou-level.5"])[0])
        self.assertEqual(self.shell("isyou check p").count("solution wins"), 3)

    @runs("isyou-level.5", "did you mean")
    def test_an_error(self, example):
        self.write("a.ini", "\n" * 7 + "[legend]\nP = text_psuh\n[map]\nP\n")
        self.assertEqual(self.isyou("check", "a.ini", status=1).stderr, example)

    @runs("isyou-kitchen.7", "[level]")
    def test_a_kitchen(self, example):
        self.assertIn("solution wins", self.shell("isyou check --strict " + self.write("a.ini", example)))

    @runs("isyou-words.7", "prefix conditions")
    def test_a_sentence_of_four_rules(self, example):
        words = example.splitlines()[1].lower().split()
        glyphs = "abcdefghijklmnopqrstuvwxyz"[:len(words)]
        legend = "".join(f"{glyph} = text_{word}\n" for glyph, word in zip(glyphs, words))
        self.write("a.ini", f"[legend]\n{legend}[map]\n{glyphs}\n")
        start = json.loads(self.isyou("replay", "--json", "a.ini", "", status=1).stdout)
        self.assertEqual(len(start["rules"]), 4)


class Together(Reader):
    @runs("isyou-coop.7", "--name ada", "game.moves")
    def test_playing_and_watching(self, play, watch):
        serve, first, second = commands(play)
        self.host(serve)
        ada = self.start(first + " --log game.moves")
        ada.expect("ada (you)")
        self.terminal(second).expect("BOB")
        ada.send("R")
        ada.expect("moved right")
        self.assertEqual(ada.finish(), 0)
        self.assertIn("R", (self.folder / "game.moves").read_text())
        self.terminal(*commands(watch)).expect("pause")

    @runs("isyou-coop.7", "--share", "ssh-ed25519", "ForceCommand")
    def test_a_shared_socket(self, serve, key_line, config):
        self.host(*commands(serve))
        self.assertEqual((self.folder / "socket").stat().st_mode & 0o066, 0o060)
        self.terminal(self.forced_command(key_line)).expect("BOB")
        self.terminal(re.search("ForceCommand (.*)", config)[1]).expect("GUEST")
        self.assertIn("DisableForwarding yes", config)

    @needs("websockify")
    @runs("isyou-coop.7", "websockify")
    def test_gateways(self, example):
        self.host("isyou serve --socket /srv/isyou/socket")
        port = free_port()
        self.start(commands(example)[0].replace("8080", str(port)))
        browser = WebSocket(self, port, binary=True)
        browser.send("hello 1 web")
        browser.expect("welcome 1")

    @runs("isyou-protocol.7", "join --raw", "event moved")
    def test_the_protocol(self, example, answer):
        self.host()
        self.assertIn(answer, self.shell(*commands(example)))


class Web(Reader):
    @runs("isyou-web.7", "make web-deps")
    def test_make(self, example):
        build, play = commands(example)
        self.assertIn("emscripten", self.shell(build + " --dry-run", cwd=TOP))
        self.assertIn("--bind 127.0.0.1", self.shell(play + " --dry-run", cwd=TOP))

    @runs("isyou-web.7", "isyou share")
    def test_sharing(self, example):
        self.assertRegex(self.shell("\n".join(commands(example))),
                         r"(?s)Follow the Arrows.*\nhttps://example.org/isyou/#isyou1-\S+\n\Z")

    @needs("websocketd")
    @runs("isyou-web.7", "websocketd")
    def test_one_command_serves_and_bridges(self, example):
        self.host()
        self.write("build/web/index.html", "the page")
        port = free_port()
        self.start(commands(example)[0].replace("8080", str(port)))
        browser = WebSocket(self, port, binary=True)
        browser.send("hello 1 web")
        browser.expect("welcome 1")
        page = http.client.HTTPConnection("127.0.0.1", port)
        self.addCleanup(page.close)
        page.request("GET", "/")
        self.assertEqual(page.getresponse().read(), b"the page")


class Generator(Reader):
    @runs("isyou-generate.6", "--count 100")
    def test_a_folder_of_levels(self, example):
        self.shell("\n".join(commands(example)))
        self.assertEqual(len(list((self.folder / "hard").glob("*.ini"))), 100)


class Completeness(unittest.TestCase):
    def test_no_example_is_left_out(self):
        self.assertEqual(UNCLAIMED, set())

    def test_the_stated_limits_are_those_of_the_code(self):
        code = "".join(path.read_text() for path in (TOP / "src").rglob("*.[ch]"))
        for page, limits in LIMITS.items():
            text = " ".join(PAGES[page].read_text().replace(" Ta ", " ").split())
            for name, wording in limits.items():
                with self.subTest(name):
                    (number, shift), = re.findall(rf"\b{name} = (\d+)(?: << (\d+))?", code)
                    value = f"{int(number):,}" + {"": "", "10": " KiB", "20": " MiB"}[shift]
                    self.assertTrue(re.search(wording.format(value) + r"(?!,?\d)", text),
                                    f"{page} does not say: {wording.format(value)}")


LIMITS = {
    "isyou.6": {
        "MAX_FILE_SIZE": "pack file {}", "MAX_SIDE": "Board {0} x {0}", "MAX_THINGS": "level file {}",
        "MAX_STACK": "its cells {}", "MAX_GLYPHS": "legend {}", "MAX_OWN_WORDS": "own names {}",
        "MAX_NAME": "in a name {}", "MAX_SEATS": "Seats in a level {}",
        "MAX_PACK_LEVELS": "in a pack {}", "MAX_REPEAT": "after a move {}",
        "MAX_MOVE_LIST": "solution or save {}", "USUAL_UNDO_BYTES": "Undo keeps {}",
        "MAX_DIAGNOSTICS": "first {} errors", "MAX_COLUMNS": "{} columns", "MAX_ROWS": "{} rows",
        "MAX_ANSWER": "at most {} moves",
    },
    "isyou-words.7": {
        "SPARE_UNITS": "at the start {}", "MAX_UNITS": "Units in all {}",
        "MAX_READINGS": "stacked text {}", "MAX_LINE_TOKENS": "in one line {}",
        "MAX_TOKENS": "all sentences {}", "MAX_STATEMENTS": "as written {}",
        "MAX_RULES": "expanded {}", "TURN_BUDGET": "work in a turn {}", "MAX_CHAIN": "or pulls {}",
        "MAX_REREADS": "to settle {}", "MAX_CONDITION_DEPTH": "{} deep",
        "MAX_RULE_LINES": "{} rules are listed",
    },
    "isyou-protocol.7": {
        "MAX_PACKET": "newline {} bytes", "MAX_CHAT": "message {} bytes",
        "MAX_PASSWORD": "password {} bytes", "MAX_WATCHERS": "of a room {}",
        "MAX_BACKLOG": "one client {}", "MAX_TOTAL_BACKLOG": "for all {}",
        "MAX_LOGGED_MOVES": "log {} moves", "MAX_SERVED_LEVELS": "served {}",
        "MAX_SERVED_THINGS": "start {}",
    },
    "isyou-web.7": {"MAX_SHARE_CODE": "at most {} characters"},
    "isyou-edit.6": {"MAX_VERSIONS": "{} changes", "HISTORY_BYTES": "changes or {}"},
}

if __name__ == "__main__":
    unittest.main()
