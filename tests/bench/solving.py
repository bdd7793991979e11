"""What the benchmarks of the solver share: their options, and running it."""

import argparse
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

    @property
    def width(self) -> int:
        return max(len(str(level)) for level in self.levels)

    def solve(self, level: Path, *options: str) -> Stats:
        run = subprocess.run([self.isyou, "solve", "--stats", *self.limit, *options, "--", level],
                             capture_output=True, text=True)
        last = run.stderr.splitlines()[-1] if run.stderr else ""
        if not last.startswith("result="):
            sys.exit(f"{level}: {run.stderr.strip() or f'exit status {run.returncode}'}")
        return dict(field.split("=") for field in last.split())


def find_levels(paths: list[Path], pattern: str) -> list[Path]:
    found = [file for path in paths for file in (sorted(path.rglob(pattern)) if path.is_dir() else [path])]
    return [file for file in found if file.name not in ("pack.ini", "map.ini")]


def read_job(description: str) -> Job:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("isyou", help="the program")
    parser.add_argument("paths", nargs="+", type=Path, help="levels, or folders of them")
    parser.add_argument("--match", default="*.ini", help="which files in a folder (%(default)s)")
    parser.add_argument("--time", default="10", help="seconds for each search (%(default)s)")
    parser.add_argument("--work", help="millions of work for each search, in place of a time")
    arguments = parser.parse_args()

    levels = find_levels(arguments.paths, arguments.match)
    if not levels:
        sys.exit("no levels there")
    limit = ["--work", arguments.work] if arguments.work else ["--time", arguments.time]
    return Job(arguments.isyou, levels, limit)
