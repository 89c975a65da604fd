"""Python's values as the engine reads them."""

import json
import operator
from collections.abc import Iterable, Sequence
from typing import Any, Literal, Protocol, SupportsIndex


class Array(Protocol):
    """A NumPy array, a `Board`, or anything like one."""

    def tolist(self) -> Any: ...


# Rows of tiles, a flat list, or text such as "1 2/0 3".
BoardLike = Sequence[Sequence[int]] | Sequence[int] | Array | str
# A side, `(rows, cols)`, or text such as "3x4".
Size = int | Sequence[int] | str
# Some tiles, rows of colours, or text such as "1-4" or "fringe".
Target = Iterable[int] | Iterable[Sequence[object]] | str
# One distance from the goal, or the least and the greatest.
Depth = int | Sequence[int]
Effort = Literal["fast", "optimal"]
Metric = Literal["steps", "moves"]

SEEDS = 1 << 53


def _as_list(value: Any) -> Any:
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Sequence):
        return list(value)
    raise TypeError(f"a board cannot be or hold a {type(value).__name__}")


to_json = json.JSONEncoder(separators=(",", ":"), default=_as_list, check_circular=False).encode


def board_text(board: BoardLike) -> str:
    return board if isinstance(board, str) else to_json(board)


def size_text(size: Size) -> str:
    is_pair = isinstance(size, Iterable) and not isinstance(size, str)
    return "x".join(map(str, _as_list(size))) if is_pair else str(size)


def target_text(target: Target | None) -> str | None:
    if target is None or isinstance(target, str):
        return target
    items: list[Any] = list(target)
    if all(isinstance(it, Iterable) for it in items):
        return "/".join(",".join(map(str, row)) for row in items)
    return ",".join(map(str, items))


def depth_range(depth: Depth | None) -> tuple[int, int] | None:
    """The least and the greatest depth. A `range` stops before its end, as always."""
    if depth is None:
        return None
    if isinstance(depth, range) and depth and depth.step == 1:
        depth = depth[0], depth[-1]
    pair = list(depth) if isinstance(depth, Iterable) else [depth, depth]
    if isinstance(depth, range | str) or len(pair) != 2:
        raise ValueError(f"depth is a number, or the least and the greatest, not {depth!r}")
    return natural("depth", pair[0]), natural("depth", pair[1])


def natural(name: str, number: SupportsIndex, least: int = 0, end: int = SEEDS) -> int:
    if not least <= operator.index(number) < end:
        raise ValueError(f"{name} is from {least} to {end - 1}, not {number}")
    return operator.index(number)
