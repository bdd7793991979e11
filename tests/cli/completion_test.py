"""The shells' completions, in the real shells. They read the program's help, so they follow it."""
import os
import shutil
import subprocess
import unittest

from harness import ISYOU, TOP, Case

PACKAGE = TOP / "src/package"

BASH = """. "$0/isyou.bash"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
_isyou isyou; printf '%s\n' "${COMPREPLY[@]}" """

# zsh completes only at a prompt, so its two ways of offering words are stood in for.
ZSH = """_describe() { print -l -- ${(P)2} } ; _files() { print -l * }
words=("$@") CURRENT=$# PREFIX=$@[-1] folder=$0; run() { . $folder/isyou.zsh }; run"""

FISH = 'source $argv[1]/isyou.fish; complete -C "$argv[2..]"'


class Completion(Case):
    def offers(self, shell, *words):
        path = f"{os.path.dirname(ISYOU)}:{os.environ['PATH']}"
        lines = subprocess.run([*shell, PACKAGE, "isyou", *words], cwd=self.folder, check=True,
                               env={**os.environ, "PATH": path}, capture_output=True, text=True)
        offered = (line.replace(":", "\t").split("\t")[0] for line in lines.stdout.splitlines())
        return [word for word in offered if word.startswith(words[-1])]

    def try_shell(self, *shell):
        if not shutil.which(shell[0]):
            self.skipTest(f"{shell[0]} is not installed")
        self.write("mine.ini", "")
        self.assertEqual(self.offers(shell, "rep"), ["replay"])
        self.assertEqual(self.offers(shell, "--vers"), ["--version"])
        self.assertEqual(self.offers(shell, "replay", "--tr"), ["--trace"])
        self.assertEqual(self.offers(shell, "check", "mine.ini", "--t"), ["--time"])
        self.assertEqual(self.offers(shell, "check", "mi"), ["mine.ini"])

    def test_bash(self):
        self.try_shell("bash", "-c", BASH)

    def test_zsh(self):
        self.try_shell("zsh", "-fc", ZSH)

    def test_fish(self):
        self.try_shell("fish", "--no-config", "-c", FISH, "--")


if __name__ == "__main__":
    unittest.main()
