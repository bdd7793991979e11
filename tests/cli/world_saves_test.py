"""A world in plain mode, and its saved progress."""
import os
import shutil
import subprocess
import unittest

from harness import ISYOU, TOP, Case


class Saves(Case):
    def setUp(self):
        super().setUp()
        shutil.copytree(TOP / "tests/screen/worlds", self.folder / "levels")
        self.env = {**os.environ, "HOME": str(self.folder), "ISYOU_LEVELS": str(self.folder / "levels")}
        self.progress = self.folder / ".local/state/isyou/saves/lanes/world.progress"

    def play(self, *lines, at="lanes"):
        return self.isyou("--plain", at, input="\n".join(["brief", *lines, ""]), env=self.env).stdout

    def assert_in_order(self, text, *parts):
        for part in parts:
            self.assertIn(part, text)
            text = text[text.index(part) + len(part):]

    def test_the_whole_way_to_an_ending(self):
        self.assert_in_order(
            self.play("r", "", "go 4 2", "", "r", "map", "r5 w r9", "w", "r", "", "map"),
            "Lanes 1: First Step", "Lanes: Crossroads", "Now open: Shape Shifter",
            "Column 7, row 2: The gate wants 2 levels won; you have 1", "The Shore, locked",
            "The cursor is on First Step: won, best 1", "Mind the gate.", "Lanes 2: Shape Shifter",
            "A gate has opened", "Lanes: The Shore", "Lanes 4: Last Dip", "The End!",
            "3 levels won, 1 map cleared", "This map is cleared", "The Shore is cleared")

    def test_next_goes_from_level_to_level_as_it_does_without_a_map(self):
        played = self.play("r", "next", "r")
        self.assert_in_order(played, "Lanes 1: First Step", "You win", "Lanes 2: Shape Shifter", "You win")
        self.assertNotIn("Crossroads", played)

    def test_the_list_hides_a_secret_until_it_is_found(self):
        listed = self.play("r", "", "levels").split("Levels of Lanes")[1]
        self.assert_in_order(listed, "1. Crossroads, a map", "3. Shape Shifter", "The Shore is locked")
        self.assertNotIn("Attic", listed)
        self.assertNotIn("Last Dip", listed)
        self.play(at="lanes/attic")
        self.assertIn("4. The Attic", self.play("levels"))

    def test_a_transformation_is_kept_once_the_player_goes_on_and_can_be_taken_back(self):
        self.assertNotIn("rock", self.play("r", "", "r3w", "w", "z", "map", "inspect 4 2").split("Crossroads")[-1].lower())
        self.assertIn("this changes the map", self.play("w", "w"))
        self.assertIn("Rock, facing", self.play("next", "inspect 4 2"))
        self.assert_in_order(self.play("restore", "1", "inspect 4 2"),
                             "1. Shape Shifter, which became rock", "Level, facing")
        self.assertIn("No level of the world", self.play("restore"))

    def test_wins_and_attempts_from_before_the_pack_had_a_map_count(self):
        pack = self.folder / "levels/lanes/pack.ini"
        with_map = pack.read_text()
        pack.write_text(with_map.replace("start = top", ""))
        self.play("r", "next", "r", "play 4", "d")
        self.assertFalse(self.progress.exists())
        pack.write_text(with_map)
        self.assert_in_order(self.play("map", "map"), "Lanes 4: Last Dip", "Resumed", "Lanes: The Shore",
                             "Shape Shifter, won", "The Shore, open", "2 levels won")

    def test_version_1_is_read_and_what_the_pack_lacks_is_kept(self):
        self.progress.parent.mkdir(parents=True)
        shutil.copy(TOP / "tests/compat/world-1.progress", self.progress)
        shutil.copy(TOP / "tests/compat/map-1.ini", self.folder / "levels/lanes/top.ini")
        self.assert_in_order(self.play("map", "restore"), "Lanes: The Shore", "2 levels won, 0 maps cleared, 1 bonus",
                             "Lanes: Crossroads", "Shape Shifter, which became rock and WIN")
        self.assertIn("id = removed-since\nwon = true", self.progress.read_text())

    def test_damaged_progress_is_set_aside_and_the_wins_remain(self):
        self.play("r", "")
        self.progress.write_bytes(b"\0\1\2")
        self.assert_in_order(self.play(), "damaged", "Lanes: Crossroads", "First Step, won")
        self.assertEqual(self.progress.with_name("world.progress.damaged").read_bytes(), b"\0\1\2")

    def test_newer_progress_is_left_alone(self):
        self.play("r", "")
        self.progress.write_text("[progress]\nformat = 2\n")
        self.assertEqual(self.play("r3w", "r", "").count("needs a newer isyou"), 1)
        self.assertEqual(self.progress.read_text(), "[progress]\nformat = 2\n")

    def test_progress_that_cannot_be_written_is_reported_and_play_goes_on(self):
        self.progress.mkdir(parents=True)
        done = self.isyou("--plain", "lanes", input="r\n\nr3w\nw\n\ninspect 4 2\n", env=self.env)
        self.assertEqual(done.stdout.count("Your place on the map is not saved"), 1)
        self.assertIn("Rock, facing", done.stdout)
        self.assertIn("could not be saved", done.stderr)

    def test_two_games_lose_nothing_of_each_other(self):
        self.play("r", "")
        with subprocess.Popen([ISYOU, "--plain", "lanes"], env=self.env, text=True,
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
            while "The cursor is on" not in other.stdout.readline():
                self.assertIsNone(other.poll())
            self.play("r3w", "w", "")
            other.communicate("w\nmap\n")
        self.assertIn("became = rock", self.progress.read_text())

    def test_a_broken_map_leaves_its_levels_open(self):
        (self.folder / "levels/lanes/top.ini").write_text("[map]\n?\n")
        self.assert_in_order(self.play("r", "", "levels"), "This level cannot be opened", "The Attic")

    def test_wins_leaves_the_maps_out(self):
        self.play("r", "", "r")
        wins = self.isyou("wins", "lanes", env=self.env).stdout
        self.assertIn("step", wins)
        self.assertNotIn("top", wins)


if __name__ == "__main__":
    unittest.main()
