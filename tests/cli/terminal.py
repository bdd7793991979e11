"""A program on a pseudo-terminal, for tests that need only its bytes. tests/screen has pictures."""
import fcntl
import os
import select
import signal
import struct
import subprocess
import termios

from coop import PATIENCE


class Terminal:
    def __init__(self, case, *command, env):
        self.end, theirs = os.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
        self.process = subprocess.Popen(
            command, cwd=case.folder, env={**env, "TERM": "vt100"}, stdin=theirs, stdout=theirs,
            stderr=theirs, start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0))
        os.close(theirs)
        case.addCleanup(self.stop)
        self.output, self.matched = b"", 0

    def read(self):
        assert select.select([self.end], [], [], PATIENCE)[0], f"silence after {self.output[-999:]}"
        try:
            more = os.read(self.end, 1 << 16)
        except OSError:  # how Linux reports that the other side has closed
            more = b""
        self.output += more
        return more

    def expect(self, text):
        """Waits for text after the last match. Keep it short: only what changes is redrawn."""
        while (found := self.output.find(text.encode(), self.matched)) < 0:
            assert self.read(), f"ended with no {text!r} after {self.output[-999:]}"
        self.matched = found + len(text.encode())

    def press(self, keys, then=""):
        os.write(self.end, keys.encode())
        self.expect(then)

    def finish(self):
        while self.read():
            pass
        return self.process.wait(PATIENCE)

    def stop(self):
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        os.close(self.end)
