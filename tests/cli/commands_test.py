#!/usr/bin/env python3
"""Plain mode has the same commands alone and in co-op, and every one in the help is accepted."""
import re
import socket
import subprocess
import unittest

from coop import CoopCase
from harness import ISYOU, TOP

LEVEL = str(TOP / "tests/screen/packs/first/stroll.ini")


class Commands(CoopCase):
    def typed(self, arguments, *lines):
        """What is printed after the opening screen."""
        done = subprocess.run([ISYOU, *arguments], input="\n".join(["word zzz", *lines, ""]),
                              env=self.environment("ada"), capture_output=True, text=True)
        return re.sub(r"(?m)^> ", "", done.stdout).split("No word matches.\n", 1)[1].strip()

    def solo(self, *lines):
        return self.typed(["--plain", LEVEL], *lines)

    def coop(self, *lines):
        return self.typed(["join", "--socket", self.socket], *lines)

    def test_the_shared_commands_print_the_same(self):
        self.serve(level=LEVEL)
        for line, part in (("look", "Row 3:"), ("rows", "Row 3:"), ("board", "Rules:"),
                           ("rules", "BABA IS YOU"), ("inspect 1 3", "Baba, facing right"),
                           ("inspect 7 1", "WIN: "), ("inspect 9 9", "Give a column"),
                           ("word push", "PUSH, property"), ("brief", "only when you ask")):
            with self.subTest(line):
                self.assertIn(part, self.solo(line))
                self.assertEqual(self.coop(line), self.solo(line))

    def test_moves_can_be_spelled_out_in_a_room(self):
        self.serve(level=LEVEL)
        self.assertIn("column 2, row 2", self.coop("right up", "look"))

    def test_every_command_in_the_help_does_something(self):
        self.serve(level=LEVEL)
        for play in self.solo, self.coop:
            commands = re.findall(r"(?m)^([a-z]+)[ A-Z\[\]]*: ", play("help"))
            self.assertGreater(len(commands), 15)
            for command in commands:
                self.assertNotRegex(play(command), "neither moves|No level is open|not in a room|"
                                    "expected", command)

    def test_a_server_without_inspect_is_asked_only_once(self):
        self.serve(level=LEVEL)
        snapshot = self.seated("bob").seen
        with socket.socket(socket.AF_UNIX) as old:
            old.bind(str(self.folder / "old"))
            old.listen()
            ada = self.join("ada", where=("--socket", "old"))
            ada.send("inspect 1 1\ninspect 2 2")
            ada.process.stdin.close()
            replies = {"hello": snapshot[0], "join": "\n".join(snapshot[1:]), "ping": "pong"}
            heard = []
            with old.accept()[0] as peer, peer.makefile() as requests:
                for request in requests:
                    heard.append(request.split()[0])
                    reply = replies.get(heard[-1], "error syntax there is no such request")
                    peer.sendall(reply.encode() + b"\n")
        self.assertEqual(heard.count("inspect"), 1)
        ada.expect("too old")


if __name__ == "__main__":
    unittest.main()
