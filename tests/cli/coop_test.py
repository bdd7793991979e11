#!/usr/bin/env python3
"""The real server and real clients, over real sockets."""
import os
import socket
import stat
import threading
import unittest
import zlib

from coop import PAIR, Bot, CoopCase
from harness import SANITIZED, TOP, level


class Cable:
    """Carries connections to the server, and can cut them or lose a line."""

    def __init__(self, case):
        self.case, self.ends, self.lose = case, [], None
        self.path = str(case.folder / "cable")
        self.listener = socket.socket(socket.AF_UNIX)
        self.listener.bind(self.path)
        self.listener.listen()
        case.addCleanup(self.listener.close)
        threading.Thread(target=self.accept, daemon=True).start()

    def accept(self):
        while True:
            near, far = self.listener.accept()[0], self.case.connect()
            self.case.addCleanup(near.close)
            self.ends += [near, far]
            for ends in (near, far), (far, near):
                threading.Thread(target=self.carry, args=ends, daemon=True).start()

    def carry(self, source, sink):
        try:
            with source.makefile("rb") as lines:
                for line in lines:
                    if self.lose and line.startswith(self.lose):
                        self.lose = None
                    else:
                        sink.sendall(line)
        except OSError:
            pass

    def cut(self):
        ends, self.ends = self.ends, []
        for end in ends:
            end.shutdown(socket.SHUT_RDWR)


class Playing(CoopCase):
    def test_two_win_and_chat_and_the_log_replays(self):
        self.serve()
        ada = self.join("ada", "--log", "game.moves")
        ada.expect("Waiting for 1 more player")
        bob = self.join("bob")
        ada.expect("bob has joined")
        bob.expect("Rules: ADA IS YOU, BOB IS YOU, FLAG IS WIN.")
        bob.send("t caf\u00e9 \x1b[31m?")
        ada.expect("<bob> caf\u00e9 ?[31m?")
        ada.send("R2")
        bob.expect("Ada moved right to column 6, row 1")
        bob.send("restart")
        ada.expect("bob asks to restart (1 of 2). Type yes or no.")
        ada.send("no")
        bob.expect("Not agreed")
        bob.send("D Z R2")
        ada.expect("You win!")
        ada.expect("Saved game.moves")
        self.isyou("replay", "pair.ini", input=(self.folder / "game.moves").read_bytes())
        self.assertEqual(ada.finish(), 0)
        bob.expect("ada has left")

    def test_with_no_arguments_the_pack_is_served_privately(self):
        self.serve(level=None, where=())
        for path, mode in ("isyou", 0o700), ("isyou/socket", 0o600):
            self.assertEqual(stat.S_IMODE((self.folder / path).stat().st_mode), mode)
        self.join("ada", where=()).expect("Room 1: After You")

    def test_each_shipped_level_is_won_through_the_server(self):
        self.serve("--rate", "10000", level=str(TOP / "levels/us"))
        names = [line.split("=")[1].strip() for line in (TOP / "levels/us/pack.ini").read_text()
                 .splitlines() if line.startswith("level")]
        for number, name in enumerate(names, 1):
            text = (TOP / "levels/us" / name).read_text()
            solution = text.split("solution = ")[1].split("\n")[0].split()
            players = [self.join("p-1", "--level", str(number))]
            room = players[0].expect("Room ").split()[1].rstrip(":")
            for seat in range(2, max(int(seat[1]) for seat in solution[::2]) + 1):
                players.append(self.join(f"p-{seat}", "--room", room))
                players[-1].expect("Rules:")
            for step, (seat, moves) in enumerate(zip(solution[::2], solution[1::2])):
                players[int(seat[1]) - 1].send(f"{moves}\nt step {step}")
                last = players[int(seat[1]) - 1]
                last.expect(f"> step {step}")
            self.assertTrue(any("You win!" in line for line in last.seen), name)

    def test_the_lobby_lists_creates_and_lets_one_watch(self):
        self.serve()
        ada = self.join("ada", "--lobby")
        ada.expect("Level 1: Pair (2 players)")
        ada.send("password swordfish\ncreate 1")
        ada.expect("Room 1: Pair")
        cy = self.join("cy", "--lobby")
        cy.expect("Room 1: Pair (1 seat free; password; with ada)")
        cy.send("watch 1")
        cy.expect("That room needs a password.")
        cy.send("password swordfish\nwatch 1\nR")
        cy.expect("You are only watching.")
        ada.send("R\nsave")
        cy.expect("Ada moved right")
        saved = ada.expect("Saved ")[len("Saved "):-1]
        self.assertTrue(saved.startswith(str(self.folder / "ada/.local/state/isyou/logs")))
        with open(saved) as log:
            self.assertEqual(log.read().splitlines()[-1], "R")

    def test_a_level_for_one_has_one_seat(self):
        self.serve(level=self.write("solo.ini", level()))
        done = self.isyou("join", "--socket", self.socket, input="R3", env=self.environment("ada"))
        self.assertIn("You win!", done.stdout)

    def test_the_hash_is_the_sum_of_the_units_checksums(self):
        self.serve()
        bot = self.seated("ada")
        units = [line.encode() for line in bot.seen if line.startswith("unit ")]
        self.assertEqual(int(bot.seen[-1].split()[5]), sum(map(zlib.crc32, units)) % 2**32)

    def test_a_version_1_conversation_still_goes_the_same_way(self):
        self.serve()
        bot = Bot(self)
        for line in (TOP / "tests/compat/protocol-1.txt").read_text().splitlines():
            if line.startswith("> "):
                bot.send(line[2:])
            else:
                bot.expect(line)


class Dropping(CoopCase):
    def test_a_client_reconnects_by_itself(self):
        self.serve()
        cable = Cable(self)
        ada, bob = self.seated("ada"), self.join("bob", where=("--socket", cable.path))
        bob.send("R")
        ada.expect("turn 1 2 R")
        cable.cut()
        bob.expect("The connection is lost")
        bob.expect("Reconnected")
        bob.send("R")
        ada.expect("turn 2 2 R 2 ")

    def test_a_diverged_board_is_fetched_again(self):
        self.serve()
        cable = Cable(self)
        ada, bob = self.seated("ada"), self.join("bob", where=("--socket", cable.path))
        bob.expect("Rules:")
        cable.lose = b"unit "
        ada.send("move R")
        bob.expect("The board was out of step")
        self.assertEqual(bob.expect("1 ADA").split(), "1 ADA IS YOU . ada flag".split())

    def test_only_the_same_player_takes_a_seat_back_after_a_crash(self):
        self.serve()
        ada, bob = self.seated("ada"), self.join("bob")
        bob.expect("Rules:")
        self.join("bob").expect("Room 2:")
        bob.process.kill()
        ada.expect("seat 2 held bob")
        stranger = self.join("bob", "--room", "1", home="stranger")
        stranger.expect("Every seat in that room is taken")
        self.assertEqual(stranger.process.wait(), 2)
        self.join("bob").expect("Players: ada, bob (you).")

    def test_a_freed_seat_leaves_the_level_winnable(self):
        self.serve("--hold", "0")
        ada = self.join("ada")
        ada.expect("Rules:")
        self.seated("bob").drop()
        ada.expect("bob has left")
        ada.expect("Those who are left can still win from here.")
        ada.send("R2")
        ada.expect("You win!")

    def test_clients_outlast_a_server_and_a_stale_socket_is_replaced(self):
        server, ada = self.serve(), self.join("ada")
        ada.expect("Rules:")
        server.process.kill()
        ada.expect("The connection is lost")
        server.process.wait()
        server = self.serve()
        ada.expect("Room 1: Pair")
        server.process.terminate()
        ada.expect("The host has stopped the server.")
        self.assertEqual(server.process.wait(), 0)
        self.assertFalse(os.path.exists(self.socket))


class Guards(CoopCase):
    def test_garbage_is_dropped_and_the_rest_play_on(self):
        self.serve()
        ada = self.seated("ada")
        for lines, reason in ((["x" * 600], "bye syntax a line has at most"),
                              (["GET / HTTP/1.1"], "bye syntax this is an isyou server"),
                              (["hello 2 eve"], "bye version this server speaks version 1 of the "
                                                "protocol, not 2"),
                              (["hello 1 e v e"], "bye name"),
                              (["hello 1 eve\n" + "\0\n" * 5], "bye syntax")):
            bot = Bot(self, *lines)
            bot.expect(reason)
            bot.expect(None)
        ada.send("move R")
        ada.expect("turn 1 1 R")

    def test_a_client_that_never_reads_is_dropped_and_delays_nobody(self):
        self.serve("--rate", "1000000")
        ada, deaf = self.seated("ada"), self.connect()
        deaf.sendall(b"hello 1 deaf\njoin\n")
        ada.expect("seat 2 taken")
        for _ in range(16):
            ada.send(("say " + "x" * 240 + "\n") * 500 + "ping")
            ada.expect("pong")
        self.assertIn("seat 2 held deaf", ada.seen)
        self.assertEqual(sum(line.startswith("chat") for line in ada.seen), 8000)

    def test_a_silent_client_is_dropped(self):
        self.serve("--timeout", "1")
        Bot(self).expect("bye silent")

    def test_a_flood_is_slowed_and_nobody_else_is(self):
        self.serve("--rate", "20")
        flood = Bot(self, "hello 1 flood", "ping\n" * 10000)
        flood.expect("pong")
        self.seated("ada")
        self.assertLess(flood.lines.qsize(), 5000)

    @unittest.skipIf(SANITIZED, "there is no cap on memory")
    def test_out_of_memory_a_room_is_refused_and_the_rest_play_on(self):
        rows = "1" + "." * 254 + "\n" + ("." * 255 + "\n") * 254
        self.serve(level=self.write("vast.ini", "[legend]\n1 = spawn1\n[map]\n" + rows),
                   mebibytes=128)
        ada = self.seated("ada")
        for rooms in range(250):
            bot = Bot(self, "hello 1 bot", "join", "ping")
            bot.expect("pong")
            if bot.seen[1].startswith("error full"):
                break
        self.assertLess(rooms, 249)
        ada.send("move R")
        ada.expect("turn 1 1 R")

    def test_one_client_too_many_is_told(self):
        self.serve("--clients", "1")
        self.seated("ada")
        done = self.isyou("join", "--socket", self.socket, status=2, env=self.environment("bob"))
        self.assertIn("all the clients that it can take", done.stderr)

    def test_tcp_is_on_loopback_and_can_need_a_password(self):
        self.write("secret", "\ufeffopen sesame\r\n")
        server = self.serve("--password-file", "secret", where=("--tcp", "0"))
        host, port = server.address.split(":")
        self.assertEqual(host, "127.0.0.1")
        for password, reason in ("", "needs a password"), ("open", "not this server's password"):
            refused = self.join("eve", where=("--tcp", port), ISYOU_PASSWORD=password)
            refused.expect(reason)
            self.assertEqual(refused.finish(), 2)
        self.join("ada", "--password-file", "secret", where=("--tcp", port)).expect("Room 1:")
        self.join("bob", where=("--tcp", server.address),
                  ISYOU_PASSWORD="open sesame").expect("Players: ada, bob (you).")

    def test_the_socket_is_shared_only_on_request(self):
        self.serve("--share", "group")
        self.assertEqual(stat.S_IMODE(os.stat(self.socket).st_mode), 0o660)

    def test_mistakes_are_named(self):
        self.serve()
        (self.folder / "isyou").mkdir()
        (self.folder / "isyou").chmod(0o755)
        for arguments, reason in (
                (["serve", "pair.ini", "--socket", self.socket], "a server is already running"),
                (["serve", "pair.ini", "--socket", "pair.ini"], "not a socket is in the way"),
                (["serve", "pair.ini", "--socket", "x" * 200], "too long for a socket"),
                (["serve", "pair.ini", "--tcp", "70000"], "with a port up to 65535"),
                (["serve", "pair.ini", "--share", "all"], "--share needs a --socket"),
                (["serve", "absent.ini", "--socket", "other"], "absent.ini"),
                (["serve", "pair.ini"], "not a folder that is yours alone"),
                (["join", "--socket", "absent"], "start a server with 'isyou serve'"),
                (["join", "--name", "\x1b[2J"], "'?[2J' cannot be a name"),
                (["join", "--lobby", "--room", "1"], "each go alone")):
            done = self.isyou(*arguments, status=2, env=self.environment("ada"))
            self.assertIn(reason, done.stderr)
        self.assertEqual((self.folder / "pair.ini").read_text(), PAIR)


class Levels(CoopCase):
    def test_a_spawn_point_is_four_blocks(self):
        self.write("down.ini", "[legend]\n1 = SPAWN1:down\n[map]\n1\n.\n.\n.\n")
        trace = self.isyou("replay", "--trace", "down.ini", "", status=1).stdout.splitlines()
        self.assertEqual(sorted(trace)[:4], ["+ 0 0 text_player1 right", "+ 0 1 text_is right",
                                             "+ 0 2 text_you right", "+ 0 3 player1 right"])

    def test_the_solver_can_be_held_to_some_seats(self):
        level = str(TOP / "levels/us/after-you.ini")
        for seat in "12":
            self.assertIn("proven unsolvable", self.isyou("solve", "--seats", seat, level, status=1).stderr)
        self.isyou("solve", "--seats", "1,2", level)

    def test_check_names_what_a_seat_lacks(self):
        legend = "[legend]\n1 = spawn1\nB = text_player2\n2 = player2\nx = spawn2, rock\n[map]\n"
        for rows, status, reason in (("1..", 1, "expected three '.' after it"),
                                     ("1.2.", 1, "expected three '.' after it"),
                                     ("1...x", 1, "expected it alone in its entry"),
                                     ("1...2", 0, "seat 2 of 2 has no text_player2"),
                                     ("1...B", 0, "seat 2 of 2 has no player2"),
                                     ("1...B2", 0, "no sentence PLAYER2 IS YOU")):
            text = legend if "x" in rows else legend.replace("x = spawn2, rock\n", "")
            self.write("bad.ini", text + rows)
            self.assertIn(reason, self.isyou("check", "bad.ini", status=status).stderr)


if __name__ == "__main__":
    unittest.main()
