"""Boards and the solver in the caller's process, against the `slide` command."""

import dataclasses
import multiprocessing
import os
import pickle
import subprocess
import sys
import tempfile
import threading
import unittest

import numpy as np
import slide
from slide import Board, Slide, SlideError

NEAR = [[1, 2, 3], [4, 5, 6], [0, 7, 8]]
UNSOLVABLE = [[2, 1, 3], [4, 5, 6], [7, 8, 0]]


class Boards(unittest.TestCase):
    def test_every_form_gives_the_same_value(self) -> None:
        array = np.array([[1, 2, 3], [0, 4, 5]])
        forms = [array, array.tolist(), array.astype(float), array.astype(np.uint8), "1 2 3/_ 4 5"]
        forms += [[(1, 2, 3), (None, 4, 5)], "1 2 3\r\n0 4 5\r\n", Board(array)]
        forms += [np.where(array, array, np.nan)]
        boards = {Board(it) for it in forms} | {Board(array.ravel(), size=np.array([2, 3]))}
        self.assertEqual(boards, {pickle.loads(pickle.dumps(Board(array)))})
        self.assertEqual(slide.distances(forms).tolist(), [2] * len(forms))
        np.testing.assert_array_equal(np.asarray(Board(array), np.float32), array)

    def test_it_slides_and_never_changes(self) -> None:
        board = Board(NEAR)
        self.assertEqual((board.legal_moves, board.solved, board.size), (["L", "D"], False, (3, 3)))
        for path, by in ("LL", "tiles"), (["right"] * 2, "blank"), (np.array([7, 8]), "number"):
            self.assertTrue(board.apply(path, by).solved)
        self.assertEqual(board.tolist(), NEAR)
        self.assertEqual((board.solvable, Board(UNSOLVABLE).solvable), (True, False))
        self.assertIn("<desc>1,2,3/4,5,6/0,7,8</desc>", board._repr_svg_())

    def test_it_keeps_its_goal(self) -> None:
        board = Board("1 0/2 3", goal="first")
        self.assertTrue(board.apply("R").solved)
        self.assertEqual(eval(repr(board)), board)
        self.assertEqual(pickle.loads(pickle.dumps(board)).goal.tolist(), [[0, 1], [2, 3]])
        self.assertNotEqual(board, Board("1 0/2 3"))
        self.assertEqual(slide.solve(board).path, "R")
        self.assertEqual(slide.solve(board, goal="1 3/2 0").path, "U")

    def test_a_record_keeps_its_goal(self) -> None:
        record = {"board": [[1, 0], [2, 3]], "goal": "first"}
        self.assertEqual(Board(record), Board("1 0/2 3", goal="first"))
        self.assertEqual(slide.distances([record]).tolist(), [1])
        self.assertTrue(slide.review(record, "R").correct)


class Questions(unittest.TestCase):
    def test_the_results_are_the_replies(self) -> None:
        engine = self.enterContext(Slide())
        for options in {}, {"metric": "moves"}, {"to": "1-3"}, {"time": 60}:
            words = " ".join(f"{key}={value}" for key, value in options.items())
            for seed in range(5):
                board = engine.send(f"new 3 {seed} goal=snail")["board"]
                for command, result in [
                    (f"hint {words}", slide.hint(board, goal="snail", **options)),
                    (
                        f"solve {words} by=cell",
                        slide.solve(board, goal="snail", by="cell", **options),
                    ),
                    (
                        f"review {words} by=either path=LU",
                        slide.review(
                            board, "So: <answer>LU</answer>", by="either", goal="snail", **options
                        ),
                    ),
                ]:
                    engine.send(f"new 3 {seed} goal=snail")
                    self.assertEqual(dataclasses.asdict(result), engine.send(command))

    def test_the_deals_are_the_commands(self) -> None:
        for size, depth, flags in (
            ("3", (1, 9), ["--depth=1..9"]),
            ("3x4", 14, ["--depth=14"]),
            ("5", None, []),
        ):
            command = [slide.find_program(), "deal", size, "--count=50", "--seed=9", "--goal=first"]
            output = subprocess.check_output(command + flags, text=True)
            boards = slide.deal(size, 50, depth=depth, seed=9, goal="first")
            dealt = [word[6:] for word in output.split() if word.startswith("board=")]
            self.assertEqual([str(Board(it)) for it in boards], dealt)

    def test_a_table_and_a_search_agree(self) -> None:
        boards = slide.deal(3, 2000, seed=1, goal="snail")
        boards[0] = Board(NEAR, goal="snail").goal
        for options in {}, {"metric": "moves"}, {"to": [1, 8]}, {"to": "rows", "metric": "moves"}:
            for ask in slide.distances, slide.best_moves:
                # So many boards are looked up, and so few are searched.
                many, few = (ask(it, goal="snail", **options) for it in (boards, boards[:200]))
                np.testing.assert_array_equal(many[:200], few)
                self.assertFalse(many[0].any())

    def test_best_moves_are_those_of_the_command(self) -> None:
        boards = slide.deal(4, 20, depth=20, seed=1)
        best = [[it in hint["best"] for it in "LRUD"] for hint in slide.hint_each(boards, "--all")]
        self.assertEqual(slide.best_moves(boards).tolist(), best)

    def test_arrays_of_any_layout(self) -> None:
        boards = slide.deal((2, 3), 10, depth=(1, 10), seed=1)
        marked = np.where(boards == 0, -1, boards)
        for form in boards.reshape(10, 6), np.asfortranarray(boards), marked, iter(boards):
            self.assertEqual(slide.distances(form, size=(2, 3)).tolist(), list(range(1, 11)))
        self.assertEqual(
            slide.distances([NEAR, "1203", Board("1023", "first")]).tolist(), [2, 1, 1]
        )
        self.assertEqual(
            (slide.distances([]).shape, slide.best_moves(boards[:0]).shape), ((0,), (0, 4))
        )

    def test_what_is_not_proved_is_not_given(self) -> None:
        far = slide.deal(8, seed=1)
        self.assertEqual(slide.distances(far, time=0).tolist(), [-1])
        self.assertFalse(slide.best_moves(far, effort="fast").any())

    def test_mistakes_are_named(self) -> None:
        many = np.array([NEAR] * 5000 + [UNSOLVABLE])
        for call, error, words in [
            (lambda: Board([1, 1, 2, 0]), SlideError, "bad-board: tile 1 is repeated"),
            (lambda: Board(NEAR, size=2), SlideError, "stated size"),
            (lambda: Board(Board(NEAR), size=2), SlideError, "stated size"),
            (lambda: Board([NEAR, NEAR]), SlideError, "bad-board: there are several"),
            (lambda: Board(object()), TypeError, "object"),
            (lambda: Board(NEAR, goal="snial"), ValueError, "snial"),
            (lambda: Board(NEAR).apply("LU"), SlideError, "illegal-move: move 2"),
            (lambda: slide.solve(UNSOLVABLE), SlideError, "swapped"),
            (lambda: slide.solve(NEAR, metric="pushes"), ValueError, "pushes"),
            (lambda: slide.solve(NEAR, time=float("nan")), ValueError, "seconds"),
            (lambda: slide.solve(NEAR, to="top"), ValueError, "top"),
            (lambda: slide.solve(NEAR, by="either"), ValueError, "only for a review"),
            (lambda: slide.review(NEAR, float("nan")), SlideError, "syntax"),
            (lambda: slide.hint("1230"), SlideError, "nothing-to-do"),
            (lambda: slide.review(NEAR, "I give up"), SlideError, "syntax"),
            (lambda: slide.review(NEAR, "L\ud800"), SlideError, "syntax"),
            (lambda: slide.distances(many), SlideError, "unsolvable: at index 5000"),
            (lambda: slide.best_moves([NEAR, "12"]), SlideError, "at index 1"),
            (lambda: slide.distances([NEAR, object()]), TypeError, "at index 1"),
            (lambda: slide.distances(np.array([[1, 2, 3, 65536]])), SlideError, "at index 0"),
            (lambda: slide.distances(np.zeros((2, 3, 0), int)), SlideError, "at index 0"),
            (lambda: slide.distances("1203"), TypeError, "in a list"),
            (lambda: slide.deal(2, 12), SlideError, "only 11"),
            (lambda: slide.deal(101), ValueError, "2 to 100"),
            (lambda: slide.deal(3, depth=32), SlideError, "1 to 31"),
            (lambda: slide.deal(3, seed=-1), ValueError, "seed"),
            (lambda: slide.deal(100, 10**15), MemoryError, "fit"),
        ]:
            with self.subTest(words), self.assertRaisesRegex(error, words):
                call()


class Processes(unittest.TestCase):
    def test_ctrl_c_stops_each_kind_of_search_while_other_threads_run(self) -> None:
        script = """if True:
            import os, signal, threading, slide, slide.gym
            far = slide.deal(9, 3, seed=1)
            env = slide.gym.SlideEnv(9, reward="distance")
            for endless in (
                lambda: slide.solve(far[0], effort="optimal"),
                lambda: slide.distances(far),
                lambda: slide.best_moves(far),
                lambda: slide.deal(4, 10**6, depth=60),
                lambda: env.reset(options={"board": far[0]}),
            ):
                try:
                    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
                    endless()
                except KeyboardInterrupt:
                    print(slide.solve("1203").path, end="")"""
        output = subprocess.check_output([sys.executable, "-c", script], timeout=120)
        self.assertEqual(output, b"LLLLL")

    def test_it_works_after_a_fork_in_the_middle_of_a_search_and_under_spawn(self) -> None:
        boards = slide.deal(4, 8, seed=1)
        searching = threading.Thread(target=slide.distances, args=[boards], kwargs={"goal": "last"})
        searching.start()
        for method in "fork", "spawn":
            with multiprocessing.get_context(method).Pool(2) as pool:
                found = pool.map_async(slide.solve, map(Board, boards)).get(120)
                self.assertEqual([it.steps for it in found], slide.distances(boards).tolist())
                with self.assertRaises(SlideError) as raised:
                    pool.apply_async(slide.solve, [UNSOLVABLE]).get(120)
                self.assertEqual(raised.exception.code, "unsolvable")
        searching.join()

    def test_it_shares_its_tables_with_the_command(self) -> None:
        home = self.enterContext(tempfile.TemporaryDirectory())
        env = {key: value for key, value in os.environ.items() if "CACHE" not in key} | {
            "HOME": home
        }
        script = "import slide; slide.distances(slide.deal('3x4', 300, seed=1))"
        subprocess.check_call([sys.executable, "-c", script], env=env)
        listed = subprocess.check_output([slide.find_program(), "tables", "list"], env=env)
        self.assertIn(b"3x4", listed)
