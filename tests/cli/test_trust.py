"""Spoilt images with no option: what is solved, and what Fleck says of it."""

import json
import sys
import tomllib
from pathlib import Path

import numpy as np
from support import FLECK, Case, speckle

sys.path.append(str(Path(__file__).parents[2] / "benchmarks"))
from scenes.scoring import Score, score  # noqa: E402
from scenes.spoilers import SPOILERS, make_scene  # noqa: E402


class Scenes(Case):
    def test_one_scene_of_each_spoiler_has_no_wrong_point(self):
        total = Score()
        for seed in range(len(SPOILERS)):
            name, scene = make_scene(seed)
            found = score(FLECK, scene, seed)
            self.assertEqual(found.wrong, 0, name)
            total += found
        self.assertGreater(total.clear_ok / total.clear, 0.95)
        self.assertAlmostEqual(total.within_2_sigma / total.ok, 0.94, delta=0.04)

    def assert_solved_rightly(self, seed, least_ok):
        found = score(FLECK, make_scene(seed)[1], seed)
        self.assertEqual(found.wrong, 0, seed)
        self.assertGreater(found.ok, least_ok, seed)

    def test_a_period_is_tried_in_both_directions(self):
        self.assert_solved_rightly(10553, 650)  # A weave.
        for dot_grid in (10722, 11226, 11520):
            self.assert_solved_rightly(dot_grid, 230)

    def test_a_larger_subset_reaches_round_a_speck(self):
        scene = make_scene(0)[1]
        y, x = np.mgrid[:192, :240]
        speck = 1 - 0.85 * np.exp(-((x - 120) ** 2 + (y - 96) ** 2) / 30)
        scene.light.append(lambda image, time: speck * (140 + (image - 140) / 4))
        found = score(FLECK, scene, 0)
        self.assertEqual(found.wrong, 0)
        self.assertLess(found.clear - found.clear_ok, 7)  # The usual subset alone loses 12 points.

    def test_hot_pixels_that_compression_has_spread_hold_no_point(self):
        self.assert_solved_rightly(10379, 650)

    def test_a_piece_that_lands_on_another_is_rejected_when_nothing_else_fails(self):
        self.assert_solved_rightly(20363, 400)

    def test_no_cure_revives_a_rejected_period(self):
        self.assertEqual(score(FLECK, make_scene(20571)[1], 20571).wrong, 0)

    def test_a_period_near_rest_does_not_stand_against_most_witnesses(self):
        self.assertEqual(score(FLECK, make_scene(30672)[1], 30672).wrong, 0)

    def test_far_neighbours_outvote_a_cluster_that_a_still_thing_holds_back(self):
        self.assert_solved_rightly(20194, 550)  # Dust among sparse dots.
        self.assert_solved_rightly(10922, 600)  # A wire, and a motion of 2 px.

    def test_a_hole_near_the_border_of_the_image_keeps_its_whole_outline(self):
        for seed in (20512, 41428, 41848):
            self.assert_solved_rightly(seed, 500)

    def test_glare_on_a_compressed_image_moves_no_point(self):
        self.assert_solved_rightly(10630, 650)


class Adapt(Case):
    def stored(self, *words):
        self.solve(*words)
        return tomllib.loads((self.out / "project.toml").read_text())["adapt"]

    def test_auto_is_on_unless_the_subset_was_chosen(self):
        files = self.series(2)
        self.assertEqual(self.stored(*files), "on")
        self.assertEqual(self.stored(*files, "--subset", 21, "--adapt", "on"), "on")
        for words in (
            "--subset 31",
            "--model affine",
            "--sharpen",
            "--sectors 2x2",
            "--method ncc",
        ):
            self.assertEqual(self.stored(*files, *words.split()), "off", words)
        self.assertIn("--sharpen", self.solve(*files, "--adapt", "on", "--sharpen", code=2))

    def test_it_is_off_in_projects_of_older_formats(self):
        self.series(2)
        for number, expected in ((2, "off"), (3, "on")):
            project = self.folder / "test.toml"
            project.write_text(f'format = {number}\ninputs = ["in"]\n')
            self.assertEqual(self.stored(project), expected)

    def test_a_resumed_run_keeps_its_choices(self):
        random = np.random.default_rng(1)
        faint = [speckle(k / 2, shape=(128, 160)) / 10 + 40 for k in range(4)]
        files = [
            self.save(f"{k}.png", random.normal(levels, 2).astype(np.uint8))
            for k, levels in enumerate(faint)
        ]
        self.solve(*files)
        whole = (self.out / "csv/frame_000003.csv").read_bytes()
        self.assertGreater(self.frame(3)["subset"].max(), 31)
        (self.out / "frames/frame_000003.h5").unlink()
        (self.out / "csv/frame_000003.csv").unlink()
        self.fleck("run", *files, "-o", self.out, "--resume", "--export", "csv")
        self.assertEqual((self.out / "csv/frame_000003.csv").read_bytes(), whole)


class Findings(Case):
    def test_they_reach_the_terminal_and_the_summary(self):
        files = []
        for k in range(2):
            levels = speckle(k / 2, shape=(96, 192)) // 3
            levels[:, 96:] = 10
            levels[30, 40] = levels[60, 70] = 255
            files.append(self.save(f"{k}.png", levels))
        text = self.solve(*files)
        summary = json.loads((self.out / "summary.json").read_text())
        self.assertGreater(summary["solved_share"], 0.85)
        self.assertIn("2 hot or dead pixels were left out", summary["findings"])
        for finding in summary["findings"]:
            self.assertIn(finding, text)

    def test_compression_is_named(self):
        files = [self.save(f"{k}.jpg", speckle(k / 2), quality=60) for k in range(2)]
        self.assertIn("The images are compressed", self.solve(*files))

    def test_an_area_gauge_says_what_it_lacks(self):
        covered = speckle(0.5, shape=(128, 160))
        covered[:, 80:] = 0
        files = self.save("0.png", speckle(shape=(128, 160))), self.save("1.png", covered)
        self.assertNotIn("lacks", self.solve(*files))
        gauges = "--gauge", "all=area:20,20,140,100", "--gauge", "left=area:20,20,50,100"
        for words in (("strain", self.out, *gauges), ("export", self.out, "--format", "gauges")):
            text = self.fleck(*words)
            self.assertRegex(text, r"The gauge all lacks [56]\d % of its points in frame 1")
            self.assertNotIn("gauge left", text)
