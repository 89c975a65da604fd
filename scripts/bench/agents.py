"""The Python package's environments and arrays, beside NumPy, EnvPool and the command.

`packages.py` runs this with a Python that has the wheel. An argument names another engine for
`solve_each`.
"""

import contextlib
import importlib
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from measure import duration, field, heading, lines, medians, row

# Only the Python that runs this has them.
gymnasium, np, slide = map(importlib.import_module, ["gymnasium", "numpy", "slide"])

GAMES = 1024
Trial = Callable[[], float]


class PlainEnv:
    """One environment as one would write it with NumPy, which gives all that ours does."""

    def __init__(self, side: int) -> None:
        self.side, self.board = side, slide.deal(side, seed=1)[0]
        self.goal = np.roll(np.arange(side * side), -1).reshape(side, side)
        self.row, self.col = map(int, np.argwhere(self.board == 0)[0])

    def step(self, action: int) -> object:
        down, across = [(0, 1), (0, -1), (1, 0), (-1, 0)][action]
        row, col, last = self.row + down, self.col + across, self.side - 1
        if 0 <= row <= last and 0 <= col <= last:
            self.board[self.row, self.col], self.board[row, col] = self.board[row, col], 0
            self.row, self.col = row, col
        mask = np.array([self.col < last, self.col > 0, self.row < last, self.row > 0], np.int8)
        solved = np.array_equal(self.board, self.goal)
        return self.board.copy(), -1.0, solved, False, {"action_mask": mask}


class VectorisedEnv:
    """The same for many games, with tables and no loop. It leaves out the resets."""

    def __init__(self, side: int) -> None:
        cells = np.arange(side * side)
        row, col = divmod(cells, side)
        self.masks = np.stack([col < side - 1, col > 0, row < side - 1, row > 0], 1).astype(np.int8)
        self.next = cells[:, None] + self.masks * np.array([1, -1, side, -side])
        self.shape, self.goal = (GAMES, side, side), np.roll(cells, -1)
        self.boards = slide.deal(side, GAMES, seed=1).reshape(GAMES, -1)
        self.games, self.blanks = np.arange(GAMES), self.boards.argmin(axis=1)

    def step(self, actions: Any) -> object:
        blanks = self.next[self.blanks, actions]
        self.boards[self.games, self.blanks] = self.boards[self.games, blanks]
        self.boards[self.games, blanks], self.blanks = 0, blanks
        solved = (self.boards == self.goal).all(axis=1)
        boards, info = self.boards.reshape(self.shape).copy(), {"action_mask": self.masks[blanks]}
        return boards, np.full(GAMES, -1.0), solved, np.zeros(GAMES, bool), info


def stepping(env: Any, actions: Any) -> Trial:
    """The seconds for one step of one game."""
    games = np.size(actions)

    def trial() -> float:
        step, start = env.step, time.perf_counter()
        for action in actions:
            step(action)
        return (time.perf_counter() - start) / int(games)

    return trial


def ours(games: int | None = None, **options: object) -> Any:
    name = "slide.gym:Slide-v0"
    env = gymnasium.make_vec(name, games, **options) if games else gymnasium.make(name, **options)
    env.reset(seed=1)
    return env.unwrapped


def report_steps() -> None:
    random = np.random.default_rng(1)
    one, many = random.integers(4, size=50_000).tolist(), random.integers(4, size=(2000, GAMES))
    large, small = stepping(ours(GAMES, size=5), many), stepping(ours(GAMES, size=3), many)
    rows = [
        ("One 4x4", stepping(ours(size=4), one), "plain NumPy", stepping(PlainEnv(4), one)),
        ("1,024 5x5s", large, "vectorised NumPy", stepping(VectorisedEnv(5), many)),
    ]
    with contextlib.suppress(ModuleNotFoundError):
        envpool = importlib.import_module("envpool")
        pool = envpool.make_gymnasium("SlidingTilePuzzle-v0", num_envs=GAMES, num_threads=1)
        pool.reset()
        rows.append(("1,024 5x5s", large, "EnvPool", stepping(pool, many[:20].astype(np.int32))))
    told = stepping(ours(GAMES, size=3, reward="distance"), many)
    rows.append(('1,024 3x3s, `reward="distance"`', told, "without", small))

    heading("Environments, one thread", "Steps a second", "Beside", "Ratio")
    for name, trial, rival, other in rows:
        mine, theirs = medians(9, trial, other)
        row(name, f"{1 / mine:,.0f}", f"{rival} {1 / theirs:,.0f}", f"{theirs / mine:.2f}x as fast")


def report_distances() -> None:
    def timed(label: Callable[[], list[int]], expected: list[int]) -> Trial:
        def trial() -> float:
            start = time.perf_counter()
            found = label()
            seconds = time.perf_counter() - start
            assert found == expected
            return seconds

        return trial

    def afresh(boards: Any) -> list[int]:
        # Another goal displaces the table that the last call has kept.
        slide.distances(["1203"])
        distances: list[int] = slide.distances(boards).tolist()
        return distances

    small = np.resize(slide.deal(3, 100_000, seed=1), (1_000_000, 3, 3))
    large = slide.deal(4, 1000, seed=1)
    text, program = lines(str(slide.Board(it)) for it in large), slide.find_program()
    streamer = sys.argv[1] if sys.argv[1:] else program

    def streamed() -> list[int]:
        return [it["steps"] for it in slide.solve_each(small, program=streamer)]

    def piped() -> list[int]:
        output = subprocess.check_output([program, "solve", "--optimal"], input=text, text=True)
        return list(map(int, field(output, "steps")))

    heading("`distances`", "Time", "Beside", "Ratio")
    for name, boards, rounds, rival, other in [
        ("A million 3x3s", small, 1, "`solve_each`", streamed),
        ("1,000 4x4s", large, 7, "`slide solve --optimal`", piped),
    ]:
        expected = afresh(boards)
        trials = timed(partial(afresh, boards), expected), timed(other, expected)
        mine, theirs = medians(rounds, *trials)
        row(name, duration(mine), f"{rival} {duration(theirs)}", f"{theirs / mine:.2f}x as fast")


if __name__ == "__main__":
    report_steps()
    report_distances()
