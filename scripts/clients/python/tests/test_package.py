"""The installed wheel, which must find its engine with nothing on the path."""

import contextlib
import itertools
import json
import multiprocessing
import re
import subprocess
import sys
import tempfile
import threading
import unittest
from importlib import metadata, resources
from pathlib import Path
from unittest import mock

import numpy as np
from slide import (
    Board,
    EngineDied,
    EngineNotFound,
    Slide,
    SlideError,
    find_program,
    hint_each,
    solve_each,
)
from slide.client import start_engine

NEAR = [[1, 2, 3], [4, 5, 6], [0, 7, 8]]
UNSOLVABLE = [[2, 1, 3], [4, 5, 6], [7, 8, 0]]


def dealt(size: str, count: int) -> list[list[list[int]]]:
    with Slide() as engine:
        return [engine.send(f"new {size} {seed}")["board"] for seed in range(count)]


class Wheel(unittest.TestCase):
    def test_it_runs_its_own_engine(self) -> None:
        self.assertEqual(Path(find_program()).parent, Path(sys.prefix, "bin").resolve())
        with Slide() as engine:
            self.assertEqual(engine.send("version")["version"], metadata.version("slide-puzzle"))

    def test_it_is_typed_and_needs_nothing(self) -> None:
        self.assertTrue(resources.files("slide").joinpath("py.typed").is_file())
        self.assertEqual([it for it in metadata.requires("slide-puzzle") if "extra" not in it], [])

    def test_the_examples_of_the_manual(self) -> None:
        script = Path(self.enterContext(tempfile.TemporaryDirectory()), "example.py")
        for name in "packages.md", "python.md":
            page = (Path(__file__).parents[4] / "docs" / name).read_text(encoding="utf-8")
            examples = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
            self.assertTrue(examples)
            for example in examples:
                script.write_text(example, encoding="utf-8")
                subprocess.check_output([sys.executable, script])

    def test_the_command_is_in_the_folder_that_every_installer_reads(self) -> None:
        settings = (Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8")
        self.assertIn(f"slide_puzzle-{metadata.version('slide-puzzle')}.data/scripts", settings)


class Batches(unittest.TestCase):
    def test_more_boards_than_the_pipes_hold_get_the_replies_of_the_command(self) -> None:
        boards = dealt("3", 5000)
        text = "".join(f"{board}\n" for board in boards)
        output = subprocess.check_output(
            [find_program(), "solve", "--format=json"], input=text, text=True
        )
        replies = [{"ok": True} | reply for reply in solve_each(boards)]
        self.assertEqual(replies, [json.loads(line) for line in output.splitlines()])

    def test_every_form_of_boards(self) -> None:
        boards = dealt("2x3", 3)
        array, paths = np.array(boards), [it["path"] for it in solve_each(boards)]
        self.assertEqual(len(set(paths)), 3)
        for form in (
            array,
            array.astype(np.uint8),
            array.astype(float),
            array.reshape(3, 6),
            list(array),
            [[tuple(row) for row in board] for board in array],
            ["/".join(" ".join(map(str, row)) for row in board) for board in boards],
            iter(boards),
        ):
            with self.subTest(form=form):
                self.assertEqual([it["path"] for it in solve_each(form, size=(2, 3))], paths)
        self.assertEqual(list(solve_each([])), [])
        self.assertEqual(list(solve_each(np.empty((0, 3, 3)))), [])

    def test_options(self) -> None:
        goal = np.array([[1, 2, 3], [4, 5, 6], [7, 0, 8]])
        [reply] = solve_each([NEAR], "--by=blank", goal=goal, effort="optimal", time=10)
        self.assertEqual((reply["path"], reply["goal"]), ("R", goal.tolist()))
        self.assertIs(reply["board"], NEAR)
        with self.assertRaisesRegex(ValueError, "sideways"):
            list(solve_each([NEAR], goal="sideways"))
        with self.assertRaisesRegex(ValueError, "quick"):
            solve_each([NEAR], effort="quick")

    def test_the_metric(self) -> None:
        self.assertEqual([it["bound"] for it in solve_each([NEAR], metric="moves")], [1])
        self.assertEqual([it["tile"] for it in hint_each([NEAR], metric="moves")], [8])
        with self.assertRaisesRegex(ValueError, "pushes"):
            list(solve_each([NEAR], metric="pushes"))

    def test_best_moves(self) -> None:
        self.assertEqual([it["dir"] for it in hint_each([NEAR])], ["left"])
        self.assertEqual([it["best"] for it in hint_each([NEAR], "--all")], [["L"]])

    def test_a_solved_board_does_not_end_the_hints(self) -> None:
        boards = [NEAR, "123456780", NEAR]
        self.assertEqual([it["dir"] for it in hint_each(boards)], ["left", None, "left"])
        near, solved, _ = hint_each(boards, "--all")
        self.assertEqual(solved["best"], [])
        self.assertLessEqual(near.keys(), solved.keys())

    def test_a_board_brings_its_goal_unless_another_is_given(self) -> None:
        board = Board(NEAR, goal="1 2 3/4 5 6/7 0 8")
        self.assertEqual([it["steps"] for it in solve_each([board, NEAR])], [1, 2])
        self.assertEqual([it["steps"] for it in solve_each([board], goal="last")], [2])

    def test_a_reply_comes_before_the_next_board_is_known(self) -> None:
        answered = threading.Semaphore(0)

        def boards():
            for _ in range(3):
                yield NEAR
                self.assertTrue(answered.acquire(timeout=60))

        for reply in solve_each(boards()):
            self.assertEqual(reply["path"], "L2")
            answered.release()

    def test_boards_may_come_from_forked_processes_that_stay(self) -> None:
        with contextlib.ExitStack() as stack:

            def boards():
                pool = stack.enter_context(multiprocessing.get_context("fork").Pool(1))
                yield from pool.imap(list, [NEAR, NEAR])

            self.assertEqual([it["steps"] for it in solve_each(boards())], [2, 2])

    def test_leaving_an_endless_stream_ends_the_engine(self) -> None:
        started = []
        with mock.patch("slide.batch.start_engine") as start:
            start.side_effect = lambda *a, **k: started.append(start_engine(*a, **k)) or started[0]
            replies = solve_each(itertools.repeat(NEAR))
            self.assertEqual(next(replies)["steps"], 2)
        replies.close()
        self.assertIsNotNone(started[0].returncode)

    def test_a_stream_goes_on_after_a_ctrl_c_that_its_caller_handles(self) -> None:
        script = f"""if True:
            import itertools, os, signal, slide
            signal.signal(signal.SIGINT, lambda *_: None)
            replies = slide.solve_each(itertools.repeat({NEAR}))
            next(replies)
            os.killpg(0, signal.SIGINT)
            print(sum(reply["steps"] for reply in itertools.islice(replies, 10_000)))"""
        output = subprocess.check_output([sys.executable, "-c", script], start_new_session=True)
        self.assertEqual(output, b"20000\n")

    def test_a_bad_board_is_told_in_its_turn(self) -> None:
        replies = solve_each([NEAR, UNSOLVABLE, NEAR])
        self.assertEqual(next(replies)["steps"], 2)
        with self.assertRaisesRegex(SlideError, "unsolvable: board 2: "):
            next(replies)
        bad = [None, [], "", "1 2\n9", [[1, 1], [2, 0]], [1.5, 2, 3, 0], 7] * 4
        kept = solve_each([*bad, UNSOLVABLE, NEAR], keep_errors=True)
        self.assertEqual([it.get("line") for it in kept], [*range(1, len(bad) + 2), None])

    def test_what_goes_wrong_outside_the_engine_reaches_the_caller(self) -> None:
        def boards():
            yield NEAR
            raise OSError("the disk failed")

        replies = solve_each(boards())
        self.assertEqual(next(replies)["steps"], 2)
        with self.assertRaisesRegex(OSError, "the disk failed"):
            next(replies)
        for boards, program, error in [
            ([object()], None, TypeError),
            ("1 2/0 3", None, TypeError),
            ([NEAR], "no-such-engine", EngineNotFound),
            ([NEAR], "/bin/false", EngineDied),
        ]:
            with self.assertRaises(error):
                list(solve_each(boards, program=program))
