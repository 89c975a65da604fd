"""Python's values as the engine reads them."""

import json
from collections.abc import Sequence
from typing import Any, Protocol


class Array(Protocol):
    """A NumPy array, or anything like one."""

    def tolist(self) -> Any: ...


# Rows of tiles, a flat list, or text such as "1 2/0 3".
Board = Sequence[Sequence[int]] | Sequence[int] | Array | str
# A side, `(rows, cols)`, or text such as "3x4".
Size = int | Sequence[int] | str


def _as_list(value: Any) -> Any:
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Sequence):
        return list(value)
    raise TypeError(f"a board cannot be or hold a {type(value).__name__}")


to_json = json.JSONEncoder(
    separators=(",", ":"), default=_as_list, allow_nan=False, check_circular=False
).encode


def board_text(board: Board) -> str:
    return board if isinstance(board, str) else to_json(board)


def size_and_goal_flags(size: Size | None, goal: Board) -> list[str]:
    flags = [f"--goal={board_text(goal)}"]
    if isinstance(size, Sequence) and not isinstance(size, str):
        size = "x".join(map(str, size))
    return flags if size is None else [*flags, f"--size={size}"]
