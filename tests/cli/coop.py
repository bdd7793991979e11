"""What the co-op tests share: a real server, and clients of several kinds."""
import os
import queue
import socket
import subprocess
import threading

from harness import ISYOU, Case, memory_cap

PATIENCE = 60

PAIR = """[level]
name = Pair
[legend]
1 = spawn1
2 = spawn2
F = text_flag
= = text_is
! = text_win
f = flag
[map]
1....f
2....f
F=!...
"""


class Talker:
    """Lines from a stream, to wait for."""

    def __init__(self, stream):
        self.lines, self.seen = queue.Queue(), []
        self.reader = threading.Thread(target=self.read, args=(stream,), daemon=True)
        self.reader.start()

    def read(self, stream):
        try:
            for line in stream:
                self.lines.put(line.decode().rstrip("\r\n"))
        except (OSError, ValueError):
            pass
        self.lines.put(None)

    def expect(self, text):
        """The next line that holds the text; with None, waits for the end."""
        while True:
            try:
                line = self.lines.get(timeout=PATIENCE)
            except queue.Empty:
                raise AssertionError(f"no {text!r} after {self.seen[-30:]}") from None
            self.seen.append(line)
            if line is text or (None not in (line, text) and text in line):
                return line
            assert line is not None, f"ended with no {text!r} after {self.seen[-30:]}"


class Program(Talker):
    def __init__(self, case, *command, **options):
        self.process = subprocess.Popen(command, cwd=case.folder, stdin=subprocess.PIPE, bufsize=0,
                                        stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **options)
        case.addCleanup(self.stop)
        super().__init__(self.process.stdout)

    def send(self, line):
        self.process.stdin.write(line.encode() + b"\n")

    def finish(self):
        self.process.stdin.close()
        return self.process.wait(PATIENCE)

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(PATIENCE)
        finally:
            self.process.kill()
        self.process.stdin.close()
        self.reader.join(2)
        self.process.stdout.close()


class Bot(Talker):
    """Speaks the protocol itself."""

    def __init__(self, case, *requests):
        self.socket = case.connect()
        stream = self.socket.makefile("rb")
        case.addCleanup(stream.close)
        case.addCleanup(self.drop)
        super().__init__(stream)
        for request in requests:
            self.send(request)

    def send(self, line):
        self.socket.sendall(line.encode() + b"\n")

    def drop(self):
        try:
            self.socket.shutdown(socket.SHUT_RDWR)
        except OSError:
            pass


class CoopCase(Case):
    def setUp(self):
        super().setUp()
        self.socket = str(self.folder / "socket")
        self.write("pair.ini", PAIR)

    def environment(self, home, **more):
        """Each name has a home of its own, and the default socket is in the scratch folder."""
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("XDG_")}
        return {**inherited, "HOME": str(self.folder / home), "LC_ALL": "C.UTF-8",
                "XDG_RUNTIME_DIR": str(self.folder), **more}

    def serve(self, *options, level="pair.ini", where=None, mebibytes=512):
        where = ("--socket", self.socket) if where is None else where
        server = Program(self, ISYOU, "serve", *where, *options, *filter(None, [level]),
                         env=self.environment("host"), preexec_fn=memory_cap(mebibytes))
        server.address = server.expect("Listening on ").split()[-1]
        server.expect("Serving ")
        return server

    def join(self, name, *options, home=None, where=None, **environment):
        where = ("--socket", self.socket) if where is None else where
        return Program(self, ISYOU, "join", "--name", name, *where, *options,
                       env=self.environment(home or name, **environment))

    def connect(self):
        connection = socket.socket(socket.AF_UNIX)
        self.addCleanup(connection.close)
        connection.connect(self.socket)
        return connection

    def seated(self, name):
        bot = Bot(self, f"hello 1 {name}", "join")
        bot.expect("turn ")
        return bot
