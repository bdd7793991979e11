#!/usr/bin/env python3
"""Co-op through the real OpenSSH, websockify and websocketd, each started here on loopback."""
import base64
import getpass
import http.client
import os
import shutil
import socket
import struct
import subprocess
import time
import unittest

from coop import PATIENCE, CoopCase, Program, Talker
from harness import ISYOU

SSHD = shutil.which("sshd", path=os.environ["PATH"] + ":" + os.environ.get("SBIN", "/usr/sbin"))


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class WebSocket(Talker):
    """Just enough of RFC 6455 to stand in for a browser."""

    def __init__(self, case, port, binary):
        self.binary = binary
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                self.socket = socket.create_connection(("127.0.0.1", port))
                break
            except ConnectionRefusedError:
                case.assertLess(time.monotonic(), deadline)
                time.sleep(0.05)
        self.stream = self.socket.makefile("rb")
        case.addCleanup(self.close)
        key = base64.b64encode(os.urandom(16)).decode()
        self.socket.sendall(f"GET / HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nUpgrade: websocket\r\n"
                            f"Connection: Upgrade\r\nSec-WebSocket-Key: {key}\r\n"
                            f"Origin: http://127.0.0.1:{port}\r\n"
                            "Sec-WebSocket-Version: 13\r\n\r\n".encode())
        case.assertIn(b" 101 ", self.stream.readline())
        while self.stream.readline().strip():
            pass
        super().__init__(self.received())

    def received(self):
        pending = b""
        while len(header := self.stream.read(2)) == 2 and header[0] & 15 != 8:
            length = header[1]
            if length == 126:
                length, = struct.unpack("!H", self.stream.read(2))
            pending += self.stream.read(length) + (b"" if self.binary else b"\n")
            *lines, pending = pending.split(b"\n")
            yield from lines

    def send(self, line):
        payload, mask = line.encode() + (b"\n" if self.binary else b""), os.urandom(4)
        masked = bytes(byte ^ mask[i % 4] for i, byte in enumerate(payload))
        self.socket.sendall(bytes([0x82 if self.binary else 0x81, 0x80 | len(payload)]) + mask +
                            masked)

    def close(self):
        self.socket.shutdown(socket.SHUT_RDWR)
        self.stream.close()
        self.socket.close()


class Browsers(CoopCase):
    def win_through(self, browser):
        ada = self.seated("ada")
        for line in "hello 1 web", "join", "say hello from afar", "move R", "move R":
            browser.send(line)
        ada.expect("chat 2 web hello from afar")
        ada.send("move R\nmove R")
        browser.expect(" won win ")

    @unittest.skipUnless(shutil.which("websockify"), "websockify is not installed")
    def test_websockify(self):
        self.serve()
        port = free_port()
        Program(self, "websockify", f"--unix-target={self.socket}", f"127.0.0.1:{port}")
        self.win_through(WebSocket(self, port, binary=True))

    @unittest.skipUnless(shutil.which("websocketd"), "websocketd is not installed")
    def test_websocketd(self):
        self.serve()
        port = free_port()
        self.write("site/index.html", "a page")
        Program(self, "websocketd", "--address=127.0.0.1", f"--port={port}", "--sameorigin",
                "--staticdir=site", ISYOU, "join", "--raw", "--socket", self.socket)
        self.win_through(WebSocket(self, port, binary=False))
        # A browser sends that Origin only from a page that it got there.
        page = http.client.HTTPConnection("127.0.0.1", port)
        self.addCleanup(page.close)
        page.request("GET", "/")
        self.assertEqual(page.getresponse().read(), b"a page")


@unittest.skipUnless(SSHD and shutil.which("ssh") and shutil.which("ssh-keygen"), "OpenSSH is not installed")
class Friends(CoopCase):
    def setUp(self):
        super().setUp()
        self.serve()
        self.port, keys = free_port(), ""
        for name in "host", "bob", "anyone":
            subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", f"{name}.key"],
                           cwd=self.folder, check=True)
        for name, option in ("bob", "--name bob"), ("anyone", ""):
            keys += (f'restrict,pty,command="{ISYOU} join --kiosk --socket {self.socket} {option}" '
                     + (self.folder / f"{name}.key.pub").read_text())
        self.write("authorized_keys", keys)
        self.write("known_hosts",
                   f"[127.0.0.1]:{self.port} " + (self.folder / "host.key.pub").read_text())
        home = self.folder / "account"
        self.write("sshd_config", f"""
            ListenAddress 127.0.0.1:{self.port}
            HostKey {self.folder}/host.key
            AuthorizedKeysFile {self.folder}/authorized_keys
            PidFile none
            UsePAM no
            StrictModes no
            PasswordAuthentication no
            SetEnv HOME={home} XDG_STATE_HOME={home} XDG_CONFIG_HOME={home}
            """)
        command = [SSHD, "-D", "-e", "-f", str(self.folder / "sshd_config")]
        if os.geteuid() == 0 and not os.path.isdir("/run/sshd"):
            # As root, sshd insists on that folder; give it one that nobody else sees.
            if subprocess.run(["unshare", "--mount", "true"], capture_output=True).returncode:
                self.skipTest("sshd needs /run/sshd")
            command = ["unshare", "--mount", "sh", "-c",
                       'mount -t tmpfs -o mode=755 none /run && mkdir /run/sshd && exec "$@"', "sh",
                       *command]
        Program(self, *command).expect("Server listening")

    def ssh(self, key, terminal, *command):
        return Program(self, "ssh", "-F", "none", "-p", str(self.port), "-i", f"{key}.key",
                       "-o", "IdentitiesOnly=yes", "-o", "IdentityAgent=none", "-o", "BatchMode=yes",
                       "-o", "UserKnownHostsFile=known_hosts", "-tt" if terminal else "-T",
                       f"{getpass.getuser()}@127.0.0.1", *command,
                       env=self.environment("friend", TERM="xterm"))

    def test_a_friend_plays_on_screen_drops_and_returns(self):
        ada, bob = self.seated("ada"), self.ssh("bob", True)
        ada.expect("seat 2 taken bob")
        bob.process.stdin.write(b"lthello\r")
        ada.expect("chat 2 bob hello")
        bob.process.kill()
        ada.expect("seat 2 held bob")

        stranger = self.ssh("anyone", False, "bob")
        stranger.expect("Room 2:")
        bob = self.ssh("bob", True)
        ada.expect("seat 2 taken bob")
        bob.process.stdin.write(b"l")
        ada.send("move R\nmove R")
        ada.expect(" won win ")
        bob.process.stdin.write(b"q")
        ada.expect("seat 2 free")
        self.assertEqual(bob.finish(), 0)

    def test_a_friend_gives_a_name_and_nothing_more(self):
        friend = self.ssh("anyone", False, "cy --log kept.moves")
        friend.expect("Players: cy (you)")
        friend.send("R\nsave")
        friend.expect("The moves so far: R")
        self.assertEqual(friend.finish(), 0)
        self.assertFalse((self.folder / "account").exists())


if __name__ == "__main__":
    unittest.main()
