"""The clients against the real engine, whose path is in SLIDE."""

import os
import subprocess
import sys
import tempfile
import textwrap
import threading
import unittest
from pathlib import Path

from slide import ClientClosed, EngineDied, EngineNotFound, Slide, SlideError

HERE = Path(__file__).resolve().parent
SLIDE = os.environ.get("SLIDE", "slide")


def run(*command):
    """Runs it in a process group of its own, which it may send signals to."""
    return subprocess.run(
        command,
        capture_output=True,
        text=True,
        check=False,
        timeout=60,
        env={**os.environ, "PYTHONPATH": str(HERE)},
        start_new_session=True,
    )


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

    def test_a_missing_engine_a_closed_client_and_a_won_game(self):
        with self.assertRaisesRegex(EngineNotFound, "no-such-engine"):
            Slide(program="no-such-engine")
        with Slide("--until-solved", program=SLIDE) as engine:
            engine.send("load 1 2/0 3")
            self.assertTrue(engine.send("left")["solved"])
            with self.assertRaisesRegex(EngineDied, "status 0"):
                engine.send("show")
        with self.assertRaises(ClientClosed):
            engine.send("show")


class Searches(unittest.TestCase):
    """On this board `solve optimal` never ends."""

    def setUp(self):
        self.engine = self.enterContext(Slide("--size", "9", program=SLIDE))
        self.before = self.engine.send("state")

    def tearDown(self):
        self.assertEqual(self.engine.send("state"), self.before)

    def test_progress_and_stop_from_the_callback(self):
        heard = []

        def hear(progress):
            heard.append(progress)
            self.engine.stop()

        reply = self.engine.send("solve optimal", on_progress=hear)
        self.assertLessEqual(reply["steps"], heard[0]["length"])

    def test_stop_from_another_thread_and_too_late(self):
        self.engine.stop()
        threading.Timer(0.2, self.engine.stop).start()
        self.assertFalse(self.engine.send("hint optimal")["optimal"])

    def test_a_timeout_gives_the_best_so_far(self):
        self.assertFalse(self.engine.send("solve optimal progress=0.05", timeout=0.2)["optimal"])
        self.assertEqual(self.engine.send("solved?", timeout=0), {"solved": False})

    def test_an_exception_leaves_later_replies_in_their_turn(self):
        def interrupt(_):
            raise KeyboardInterrupt

        with self.assertRaises(KeyboardInterrupt):
            self.engine.send("solve optimal progress=0.05", on_progress=interrupt)


class CtrlC(unittest.TestCase):
    """A terminal sends it to the whole process group."""

    def python(self, script):
        start = f"""
import os, signal
from slide import Slide
signal.signal(signal.SIGINT, signal.default_int_handler)
press = lambda *_: os.killpg(0, signal.SIGINT)
engine = Slide("--size", "9", program={SLIDE!r})
"""
        done = run(sys.executable, "-c", start + textwrap.dedent(script))
        self.assertEqual(done.stderr, "")
        return done.stdout

    def test_it_stops_a_search_and_keeps_the_game(self):
        script = """
            before = engine.send("state")
            try:
                engine.send("solve optimal progress=0.05", on_progress=press)
            except KeyboardInterrupt:
                print(engine.send("state") == before)
            """
        self.assertEqual(self.python(script), "True\n")

    def test_it_may_come_at_any_point_of_a_quick_command(self):
        script = """
            engine.send("reset")
            for _ in range(3000):
                try:
                    signal.signal(signal.SIGALRM, press)
                    signal.setitimer(signal.ITIMER_REAL, 0.0002)
                    while True:
                        engine.send("time")
                except KeyboardInterrupt:
                    assert engine.send("solved?") == {"solved": True}
            print("kept")
            """
        self.assertEqual(self.python(script), "kept\n")

    def test_a_bash_script_that_traps_it_keeps_the_game(self):
        script = """source "$1" "$2"; send reset; trap 'echo caught' INT; kill -INT 0
            send solved?; echo $reply"""
        done = run("bash", "-c", script, "test", HERE / "client.sh", SLIDE)
        self.assertEqual(done.stdout, "caught\nok solved=true\n")


class Examples(unittest.TestCase):
    def grade(self, *args):
        return run(sys.executable, HERE / "grade.py", "--slide", SLIDE, *args)

    def test_the_grader_scores_each_kind_of_answer(self):
        with Slide(program=SLIDE) as engine:
            paths = []
            for seed in (1, 2):
                engine.send(f"new 3 {seed} depth=8")
                paths.append(engine.send("solve")["path"])
            there = engine.send("hint all")["best"][0]
        back = dict(zip("LRUD", "RLDU"))[there]
        with tempfile.TemporaryDirectory() as folder:
            answers = Path(folder, "answers.txt")
            answers.write_text(f"{paths[0].lower()}\n{there}, {back}, {paths[1]}\nreset\nL9\n")
            lines = self.grade(answers).stdout.splitlines()
        starts = [
            "1: 1.00 (solved in 8 steps)",
            "2: 0.80 (solved in 10 steps; the first mistake is move 2)",
            "3: 0.00 (unreadable: syntax:",
            "4: 0.00 (wrong: move 1 is illegal)",
            "5: 0.00 (wrong: it ends 8 steps from the goal)",
            "total: 1.80 of 5",
        ]
        self.assertEqual([line[: len(it)] for line, it in zip(lines, starts)], starts)

    def test_the_grader_names_a_missing_file_or_engine(self):
        for args in (["no-such-thing"], ["--slide", "no-such-thing"]):
            done = self.grade(*args)
            self.assertEqual(done.returncode, 1)
            self.assertRegex(done.stderr, r"\Agrade.py: .*no-such-thing.*\n\Z")

    def test_the_bash_client_wins(self):
        done = run("bash", HERE / "client.sh", SLIDE)
        self.assertEqual(done.returncode, 0)
        self.assertIn("* 7 * 8 *   *", done.stdout)

    def test_the_bash_client_refuses_two_lines_and_names_a_dead_engine(self):
        script = """source "$1" "$2"; send $'solved?\\nreset'; echo $?; send solved?; echo $reply
            send quit; send show; echo unreachable"""
        done = run("bash", "-c", script, "test", HERE / "client.sh", SLIDE)
        self.assertEqual((done.returncode, done.stdout), (3, "2\nok solved=false\n"))
        self.assertIn("the engine is dead", done.stderr)
        self.assertIn("the engine is dead", run("bash", HERE / "client.sh", "false").stderr)


if __name__ == "__main__":
    unittest.main()
