"""What the benchmarks of the solver share: their options, and running it."""

import argparse
import resource
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

Stats = dict[str, str]


@dataclass
class Job:
    isyou: str
    levels: list[Path]
    limit: list[str]
    cpu_seconds: int | None = None

    @property
    def width(self) -> int:
        return max(len(str(level)) for level in self.levels)

    def limit_cpu(self) -> None:
        """The soft limit sends SIGXCPU, on which the solver prints its best answer."""
        if self.cpu_seconds:
            resource.setrlimit(resource.RLIMIT_CPU, (self.cpu_seconds, self.cpu_seconds + 10))

    def solve(self, level: Path, *options: str) -> Stats:
        run = subprocess.run([self.isyou, "solve", "--stats", *self.limit, *options, "--", level],
                             capture_output=True, text=True, preexec_fn=self.limit_cpu)
        last = run.stderr.splitlines()[-1] if run.stderr else ""
        if not last.startswith("result="):
            sys.exit(f"{level}: {run.stderr.strip() or f'exit status {run.returncode}'}")
        return dict(field.split("=") for field in last.split()) | {"answer": run.stdout.strip()}


def find_levels(paths: list[Path], pattern: str) -> list[Path]:
    found = [file for path in paths for file in (sorted(path.rglob(pattern)) if path.is_dir() else [path])]
    return [file for file in found if file.name not in ("pack.ini", "map.ini")]


def make_parser(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("isyou", help="the program")
    parser.add_argument("paths", nargs="+", type=Path, help="levels, or folders of them")
    parser.add_argument("--match", default="*.ini", help="which files in a folder (%(default)s)")
    parser.add_argument("--time", type=int, default=10, help="seconds of processor time for each search (%(default)s)")
    parser.add_argument("--work", help="millions of work for each search, in place of a time")
    return parser


def make_job(arguments: argparse.Namespace, levels: list[Path]) -> Job:
    if not levels:
        sys.exit("no levels there")
    if arguments.work:
        return Job(arguments.isyou, levels, ["--work", arguments.work])
    return Job(arguments.isyou, levels, ["--time", "1000000"], arguments.time)


def read_job(description: str) -> Job:
    arguments = make_parser(description).parse_args()
    return make_job(arguments, find_levels(arguments.paths, arguments.match))
