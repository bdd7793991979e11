"""Builds libisyou with the project's Makefile, and puts it and the levels in the package."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from setuptools import Distribution, setup
from setuptools.command.bdist_wheel import bdist_wheel
from setuptools.command.build_py import build_py

TOP = Path(__file__).resolve().parents[2]


class BuildWithLibrary(build_py):
    def run(self) -> None:
        super().run()
        package = Path(self.build_lib, "isyou")
        subprocess.run(["make", f"-j{os.cpu_count() or 1}", "-C", TOP, "library"], check=True)
        shutil.copy(TOP / "build/release/lib/libisyou.so", package)
        shutil.copy(TOP / "COPYING", package)
        shutil.rmtree(package / "levels", ignore_errors=True)
        shutil.copytree(TOP / "levels", package / "levels")


class NativeDistribution(Distribution):
    def has_ext_modules(self) -> bool:
        return True


class WheelForAnyPython(bdist_wheel):
    """Through ctypes, the wheel is tied to a platform but not to a version of Python."""

    def get_tag(self) -> tuple[str, str, str]:
        return "py3", "none", super().get_tag()[2]


setup(
    version=re.findall(r"^VERSION = (.*)", (TOP / "Makefile").read_text(), re.M)[0],
    distclass=NativeDistribution,
    cmdclass={"build_py": BuildWithLibrary, "bdist_wheel": WheelForAnyPython},
    options={"build": {"build_base": str(TOP / "build/python")}},
)
