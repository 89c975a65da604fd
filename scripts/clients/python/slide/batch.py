"""Many boards through one `slide solve` or `slide hint`, which uses every core."""

import contextlib
import json
import os
import re
import subprocess
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sized
from itertools import islice
from threading import Thread
from typing import IO

from ._native import Board
from .bundled import find_program
from .client import EngineDied, Reply, SlideError, start_engine
from .values import BoardLike, Effort, Metric, Size, board_text, size_text, to_json

# Easy boards take the engine less time than a call takes Python, so they go and come in bulk.
_BOARDS_AT_ONCE = 256
_BYTES_AT_ONCE = 1 << 16
_BAD_FLAG = 2
# The caller has the board already, and parsing it again would double the cost of a reply.
_BOARD_FIELD = re.compile(rb',"board":[^"}]*\]')
# Its reply marks the end. The end of input cannot, since a forked process may hold the pipe open.
_LAST_RECORD = b'{"board":null}\n'


def solve_each(
    boards: Iterable[BoardLike],
    *flags: str,
    size: Size | None = None,
    goal: BoardLike | None = None,
    effort: Effort | None = None,
    time: float | None = None,
    metric: Metric | None = None,
    keep_errors: bool = False,
    program: str | None = None,
) -> Generator[Reply, None, None]:
    """The fields of the reply to `solve` for each board, in order and as soon as they are known.

    `boards` may be endless, and is read on another thread. A reply's `board` is the very object
    that was given. Flat boards that are not square need a `size`. `time` is for each board, and
    `metric` is what to have fewest of. `flags` are any others of `slide solve`, such as "--by=blank".

    A bad board raises `SlideError` in its turn. With `keep_errors` it gives `code`, `line` (its
    place, from 1) and `message` instead, and the rest go on. Closing the generator ends the engine.
    """
    arguments = ["solve", *_search_flags(size, goal, effort, time, metric), *flags]
    return _ask_each(boards, program, arguments, keep_errors)


def hint_each(
    boards: Iterable[BoardLike],
    *flags: str,
    size: Size | None = None,
    goal: BoardLike | None = None,
    effort: Effort | None = None,
    time: float | None = None,
    metric: Metric | None = None,
    keep_errors: bool = False,
    program: str | None = None,
) -> Generator[Reply, None, None]:
    """As `solve_each`, for `hint`: a best move of each board, or with "--all" every best move.

    A solved board has no move, so its `row`, `col`, `dir` and `tile` are None.
    """
    arguments = ["hint", *_search_flags(size, goal, effort, time, metric), *flags]
    return _ask_each(boards, program, arguments, keep_errors)


def _search_flags(
    size: Size | None,
    goal: BoardLike | None,
    effort: Effort | None,
    time: float | None,
    metric: Metric | None,
) -> list[str]:
    flags = [] if goal is None else [f"--goal={board_text(goal)}"]
    if size is not None:
        flags.append(f"--size={size_text(size)}")
    if effort not in (None, "fast", "optimal"):
        raise ValueError(f'effort is "fast", "optimal" or None, not {effort!r}')
    if effort:
        flags.append(f"--{effort}")
    if metric:
        flags.append(f"--metric={metric}")
    return flags if time is None else [*flags, f"--time={time:f}"]


def _ask_each(
    boards: Iterable[BoardLike], program: str | None, arguments: list[str], keep_errors: bool
) -> Generator[Reply, None, None]:
    if isinstance(boards, str):
        raise TypeError("expected many boards; put this one in a list")
    command = [program or find_program(), *arguments, "--format=json"]
    process = start_engine(command, stderr=subprocess.PIPE)
    assert process.stdin and process.stdout and process.stderr
    has_goal = any(it.startswith("--goal") for it in arguments)
    feeder, answered = _Feeder(boards, process.stdin, has_goal), 0
    try:
        feeder.start()
        for answered, reply in enumerate(_replies(process.stdout), 1):
            if not feeder.unanswered:
                if feeder.error:
                    raise feeder.error
                return
            is_ok = reply.pop("ok")
            if not is_ok and reply["code"] == "nothing-to-do":
                reply |= _no_hint("--all" in arguments)
            elif not (is_ok or keep_errors):
                raise SlideError(reply["code"], f"board {answered}: {reply['message']}")
            reply["board"] = feeder.unanswered.popleft()
            yield reply
        complaint, status = process.stderr.read().decode(errors="replace"), process.wait()
    finally:
        process.kill()
        process.wait()
        process.stdout.close()
        process.stderr.close()
    if status == _BAD_FLAG:
        raise ValueError(complaint.partition("\n")[0].removeprefix("error: "))
    raise EngineDied(f"slide ended with status {status} after {answered} replies")


def _no_hint(is_all: bool) -> Reply:
    move: Reply = {"row": None, "col": None, "dir": None, "tile": None}
    move |= {"steps": 0, "optimal": True, "moves": 0, "placing": []}
    return move | ({"options": [], "distances": [], "best": [], "exact": True} if is_all else {})


class _Feeder(Thread):
    """Writes the boards while the caller reads, since neither pipe holds much."""

    def __init__(self, boards: Iterable[BoardLike], pipe: IO[bytes], has_goal: bool) -> None:
        super().__init__(daemon=True)
        self.unanswered: deque[BoardLike] = deque()
        self.error: BaseException | None = None
        self._boards, self._pipe, self._has_goal = boards, pipe, has_goal

    def run(self) -> None:
        # If the engine has ended, the reader reports that.
        with contextlib.suppress(OSError), self._pipe:
            for records in self._records():
                self._pipe.write(records)
                self._pipe.flush()

    def _record(self, board: BoardLike) -> dict[str, BoardLike]:
        if isinstance(board, Board) and not self._has_goal:
            return {"board": board, "goal": board.goal}
        return {"board": board}

    def _records(self) -> Iterator[bytes]:
        # A generator's next board may be long in coming, so none of its boards waits for another.
        at_once = _BOARDS_AT_ONCE if isinstance(self._boards, Sized) else 1
        try:
            boards = iter(self._boards)
            while some := list(islice(boards, at_once)):
                records = to_json([self._record(board) for board in some])
                lines = records[1:-1].replace('},{"board":', '}\n{"board":')
                self.unanswered += some
                yield f"{lines}\n".encode()
        except GeneratorExit:
            raise
        except BaseException as error:  # noqa: BLE001 (the caller's thread raises it)
            self.error = error
        yield _LAST_RECORD


def _replies(output: IO[bytes]) -> Iterator[Reply]:
    rest = b""
    while arrived := os.read(output.fileno(), _BYTES_AT_ONCE):
        whole, _, rest = (rest + arrived).rpartition(b"\n")
        yield from json.loads(b"[%s]" % _BOARD_FIELD.sub(b"", whole).replace(b"\n", b","))
