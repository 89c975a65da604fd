"""The solver in this process: one board at a time, or arrays of them on every core.

A board is a `Board`, its rows, a flat list, an array or text. These options are shared:

goal    A goal's name, or a board. By default a `Board`'s own, and else "last".
size    The size of flat boards that are not square.
to      A target short of the goal: some tiles, a colouring, or a name such as "fringe".
metric  What a length counts.
effort  "fast" gives a fair path at once, and "optimal" goes on to a proof. Without it, a search does
        about a second's work.
time    The most seconds for one board.

A search leaves other threads free, and Ctrl-C stops it.
"""

from __future__ import annotations

import json
import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from . import _native
from .values import (
    SEEDS,
    Array,
    BoardLike,
    Depth,
    Effort,
    Metric,
    Size,
    Target,
    depth_range,
    natural,
    target_text,
)

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

By = Literal["tiles", "blank", "number", "cell"]


@dataclass(frozen=True)
class Solution:
    """The fields of the reply to `solve`. No path is shorter than `bound`."""

    steps: int
    moves: int
    optimal: bool
    bound: int
    path: str


@dataclass(frozen=True)
class Hint:
    """The fields of the reply to `hint`: the tile to push, and the length that is left before that."""

    row: int
    col: int
    dir: Literal["left", "right", "up", "down"]
    tile: int
    steps: int
    optimal: bool
    moves: int
    placing: list[int]


@dataclass(frozen=True)
class Review:
    """The fields of the reply to `review`. `by` is there only under `by="either"`."""

    steps: int
    moves: int
    illegal: int
    solved: bool
    distance: int
    left: int
    wasted: int
    mistakes: list[int]
    exact: bool
    path: str
    correct: bool
    fits: Literal["", "tiles", "blank"]
    by: Literal["tiles", "blank"] | None = None


def solve(
    board: BoardLike,
    *,
    goal: BoardLike | None = None,
    size: Size | None = None,
    to: Target | None = None,
    metric: Metric = "steps",
    effort: Effort | None = None,
    time: float | None = None,
    by: By = "tiles",
) -> Solution:
    """A path to the goal, written as `by` says."""
    query = _native.Query(goal, size, target_text(to), metric, effort, time)
    return Solution(**_fields(query.solve(board, by)))


def hint(
    board: BoardLike,
    *,
    goal: BoardLike | None = None,
    size: Size | None = None,
    to: Target | None = None,
    metric: Metric = "steps",
    effort: Effort | None = None,
    time: float | None = None,
) -> Hint:
    """The start of such a path. A solved board has none, and raises `SlideError`."""
    query = _native.Query(goal, size, target_text(to), metric, effort, time)
    return Hint(**_fields(query.hint(board)))


def review(
    board: BoardLike,
    answer: str | Sequence[Any] | Array,
    *,
    by: By | Literal["either"] = "tiles",
    goal: BoardLike | None = None,
    size: Size | None = None,
    to: Target | None = None,
    metric: Metric = "steps",
    effort: Effort | None = None,
    time: float | None = None,
) -> Review:
    """Judges a path, or the answer that a text marks, as `slide review` does.

    An illegal move is no error. An answer that cannot be read raises `SlideError`.
    """
    query = _native.Query(goal, size, target_text(to), metric, effort, time)
    return Review(**_fields(query.review(board, answer, by)))


def distances(
    boards: Iterable[BoardLike],
    *,
    goal: BoardLike | None = None,
    size: Size | None = None,
    to: Target | None = None,
    metric: Metric = "steps",
    effort: Effort | None = "optimal",
    time: float | None = None,
) -> NDArray[np.int64]:
    """Each board's proved distance. It is -1 where a lesser `effort` or the `time` left no proof."""
    query = _native.Query(goal, size, target_text(to), metric, effort, time)
    return _native.distances(query, _packed(boards))


def best_moves(
    boards: Iterable[BoardLike],
    *,
    goal: BoardLike | None = None,
    size: Size | None = None,
    to: Target | None = None,
    metric: Metric = "steps",
    effort: Effort | None = "optimal",
    time: float | None = None,
) -> NDArray[np.bool_]:
    """For each board, whether a shortest path begins by sliding tiles left, right, up and down.

    None does for a solved board, or where a lesser `effort` or the `time` left no proof.
    """
    query = _native.Query(goal, size, target_text(to), metric, effort, time)
    return _native.best_moves(query, _packed(boards))


def deal(
    size: Size,
    count: int = 1,
    *,
    depth: Depth | None = None,
    seed: int | None = None,
    goal: BoardLike | None = None,
) -> NDArray[np.int64]:
    """The different boards of `slide deal`. A pair of depths includes both, and is taken in turn."""
    _numpy()
    first = secrets.randbelow(SEEDS) if seed is None else natural("seed", seed)
    query = _native.Query(goal, size, None)
    return _native.deal(query, natural("count", count), depth_range(depth), first)


def _fields(reply: bytes) -> dict[str, Any]:
    fields: dict[str, Any] = json.loads(reply)
    del fields["ok"]
    return fields


def _numpy() -> Any:
    """NumPy, which only the calls that give arrays need."""
    try:
        import numpy
    except ModuleNotFoundError as missing:
        advice = "this call gives an array, and so needs NumPy: pip install numpy"
        raise ModuleNotFoundError(advice, name=missing.name) from missing
    return numpy


def _packed(boards: Iterable[BoardLike]) -> Iterable[BoardLike]:
    """The boards as one array of whole numbers if they make one, since that is the quickest read."""
    numpy = _numpy()
    if isinstance(boards, str | _native.Board):
        raise TypeError("expected many boards; put this one in a list")
    # A data frame would give its columns' names in turn, and so is taken as an array.
    if not hasattr(boards, "__array__"):
        boards = list(boards)
        if not all(isinstance(it, list | tuple | numpy.ndarray) for it in boards):
            return boards
    try:
        array = numpy.asarray(boards)
    except ValueError:  # Their shapes differ.
        return boards
    if array.dtype.kind in "iu" and numpy.can_cast(array.dtype, numpy.int64):
        array = numpy.require(array, numpy.int64, ["C_CONTIGUOUS", "ALIGNED"])
    packed: Iterable[BoardLike] = array
    return packed
