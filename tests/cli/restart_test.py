#!/usr/bin/env python3
"""Co-op loses nothing: not to a server's restart, nor to a burst of large turns."""
import unittest

from coop import PAIR, Bot, CoopCase
from harness import TOP


def token(bot):
    return next(line for line in reversed(bot.seen) if line.startswith("entered")).split()[3]


def board(turn):
    """The turn count, hash and status."""
    return turn.split()[4:]


class Restarting(CoopCase):
    def stop(self, server, kill=True):
        server.process.kill() if kill else server.process.terminate()
        server.process.wait()

    def resumed(self, secret):
        bot = Bot(self, "hello 1 anyone", f"resume {secret}")
        return bot, bot.expect("turn ")

    def room_file(self):
        path, = self.folder.glob("host/.local/state/isyou/rooms/*/*.room")
        return path

    def test_level_moves_undo_seats_and_password_survive(self):
        server = self.serve(level="us")
        ada = Bot(self, "hello 1 ada", "password sesame", "create 2", "move R", "move D")
        before = ada.expect(" 1 D ")
        for kill in True, False, True:
            self.stop(server, kill)
            server = self.serve(level="us")
            server.expect("Restored 1 room")
            back, turn = self.resumed(token(ada))
            self.assertEqual(board(turn), board(before))
        self.assertIn("seat 1 taken ada", back.seen)
        back.send("list\npropose undo\nlog")
        self.assertRegex(back.expect("room 1 "), r"^room 1 2 \d locked ada$")
        self.assertEqual(back.expect("moves "), "moves RDZ")
        self.assertEqual(self.room_file().stat().st_mode & 0o777, 0o600)

    def test_running_clients_play_on_and_their_log_is_whole(self):
        server = self.serve()
        ada = self.join("ada", "--log", "game.moves")
        ada.expect("Players: ada")
        bob = self.seated("bob")
        ada.send("R")
        bob.expect(" 1 R ")
        self.stop(server)
        self.serve()
        ada.expect("Reconnected")
        bob, _ = self.resumed(token(bob))
        ada.expect("Players:")
        ada.send("R")
        bob.expect(" 1 R ")
        bob.send("move R\nmove R")
        ada.expect("Saved game.moves")
        self.assertIn("R2", (self.folder / "game.moves").read_text().split("@2")[0])

    def test_a_closed_room_stays_closed(self):
        server = self.serve()
        ada = self.seated("ada")
        ada.send("leave")
        ada.expect("left")
        self.stop(server)
        self.serve()
        Bot(self, "hello 1 ada", f"resume {token(ada)}").expect("error expired")

    def test_an_edited_level_starts_again_and_another_is_left_alone(self):
        server = self.serve()
        ada = self.seated("ada")
        ada.send("move R")
        ada.expect(" 1 R ")
        self.stop(server)
        other = self.serve(level="us")
        self.assertIn("its level is not being served", other.seen[0])
        self.stop(other)
        self.write("pair.ini", PAIR.replace("F=!...", "F=!..f"))
        self.serve()
        self.assertEqual(board(self.resumed(token(ada))[1])[0], "0")

    def restart_with(self, text):
        server = self.serve()
        self.seated("ada")
        self.stop(server)
        path = self.room_file()
        path.write_text(text)
        return self.serve(), path

    def test_version_1_of_a_room_file(self):
        self.restart_with((TOP / "tests/compat/room-1.room").read_text())
        bot, _ = self.resumed("0123456789abcdef" * 2)
        bot.send("log")
        self.assertEqual(bot.expect("moves "), "moves @1 R @2 R")

    def test_a_damaged_file_is_set_aside(self):
        server, path = self.restart_with("isyou-room 1\nseat nine\n")
        self.assertIn("damaged", server.seen[0])
        self.assertTrue(path.with_suffix(".room.damaged").exists())

    def test_a_newer_file_is_left_alone(self):
        server, path = self.restart_with("isyou-room 2\n")
        self.assertIn("newer", server.seen[0])
        self.assertIn("entered 2 ", "".join(self.seated("ada").seen))
        self.assertEqual(path.read_text(), "isyou-room 2\n")

    def test_play_goes_on_without_a_disk(self):
        self.write("host", "")
        server = self.serve()
        ada = self.seated("ada")
        server.expect("cannot save the rooms")
        ada.send("move R")
        ada.expect(" 1 R ")


class Bursts(CoopCase):
    def test_the_sender_gets_every_turn_and_a_slow_reader_catches_up(self):
        legend, pair = PAIR.split("[map]\n")
        rows = [row.ljust(100, ".") for row in [*pair.split(), "R=M", *["r" * 30] * 100]]
        self.serve(level=self.write("movers.ini", legend + "R = text_rock\nM = text_move\n"
                                    "r = rock\n[map]\n" + "\n".join(rows)))
        ada, slow = self.seated("ada"), self.connect()
        slow.sendall(b"hello 1 slow\njoin\n")
        ada.expect("seat 2 taken")
        ada.send("move W\n" * 40 + "ping")
        ada.expect("pong")
        turns = [line for line in ada.seen if line.startswith("turn") and " W " in line]
        self.assertEqual(len(turns), 40)
        slow.settimeout(60)
        with slow.makefile() as lines:
            self.assertTrue(any(line.startswith("turn") and board(line) == board(turns[-1])
                                for line in lines))
        self.assertNotIn("seat 2 held slow", ada.seen)


if __name__ == "__main__":
    unittest.main()
