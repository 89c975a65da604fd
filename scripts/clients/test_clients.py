"""The clients against the real engine, whose path is in SLIDE."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from slide import EngineDied, Slide, SlideError

HERE = Path(__file__).parent
SLIDE = os.environ.get("SLIDE", "slide")


def run(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True, timeout=60).stdout


class Client(unittest.TestCase):
    def test_replies_are_values(self):
        with Slide(program=SLIDE) as engine:
            reply = engine.send("new 2x3 7 goal=first")
        self.assertEqual(reply, {"size": [2, 3], "seed": 7, "board": [[4, 3, 0], [2, 1, 5]]})

    def test_err_is_an_exception_and_the_engine_goes_on(self):
        with Slide(program=SLIDE) as engine:
            for command, code in [
                ("undo", "nothing-to-do"),
                ("\0", "syntax"),
                (",", "unknown-command"),
            ]:
                with self.assertRaises(SlideError) as caught:
                    engine.send(command)
                self.assertEqual(caught.exception.code, code)
            self.assertEqual(engine.send("solved?"), {"solved": False})

    def test_refuses_what_would_get_no_reply_or_two(self):
        with Slide(program=SLIDE) as engine:
            for command in [
                "",
                " \t",
                "\xa0",
                "\ufeff",
                " # note",
                "apply L\nreset",
                "apply\rreset",
                "show\n",
            ]:
                with self.assertRaises(ValueError):
                    engine.send(command)
            self.assertEqual(engine.send("solved?"), {"solved": False})

    def test_a_dead_engine_is_named(self):
        with Slide(program=SLIDE) as engine:
            engine.send("quit")
            for _ in range(2):
                with self.assertRaisesRegex(EngineDied, "status 0"):
                    engine.send("show")


class Examples(unittest.TestCase):
    def test_the_grader_scores_each_kind_of_answer(self):
        with Slide(program=SLIDE) as engine:
            paths = []
            for seed in (1, 2):
                engine.send(f"new 3 {seed} depth=8")
                paths.append(engine.send("solve")["path"])
            there = engine.send("state")["legal"][0]
        back = dict(zip("LRUD", "RLDU"))[there]
        with tempfile.TemporaryDirectory() as folder:
            answers = Path(folder, "answers.txt")
            answers.write_text(f"{paths[0].lower()}\n{there}, {back}, {paths[1]}\nreset\nL9\n")
            lines = run(sys.executable, HERE / "grade.py", answers, "--slide", SLIDE).splitlines()
        self.assertEqual(
            [line.split()[1] for line in lines], ["1.00", "0.80", "0.00", "0.00", "0.00", "1.80"]
        )

    def test_the_bash_client_wins(self):
        self.assertIn("* 7 * 8 *   *", run("bash", HERE / "client.sh", SLIDE))


if __name__ == "__main__":
    unittest.main()
