"""Dealing data sets, and reading them in each format."""

import json
from collections.abc import Callable, Sequence
from functools import partial

from measure import Setup, duration, field, heading, lines, medians, row, run, with_memory

DEALS = ["3 --count 10000 --depth 4..28", "4 --count 1000 --depth 10..40"]
RECORDS = 1_000_000

Tiles = list[int]


def plain(boards: Sequence[Tiles]) -> str:
    return lines(" ".join(map(str, tiles)) for tiles in boards)


def json_lines(boards: Sequence[Tiles]) -> str:
    return lines(json.dumps({"id": f"p{n}", "board": tiles}) for n, tiles in enumerate(boards))


def csv(boards: Sequence[Tiles]) -> str:
    return "id,board\n" + lines(f'p{n},"{tiles}"' for n, tiles in enumerate(boards))


FORMATS: dict[str, Callable[[Sequence[Tiles]], str]] = {
    "Plain lines": plain,
    "JSON Lines": json_lines,
    "CSV": csv,
    "One JSON array": json.dumps,
}


def report(setup: Setup) -> None:
    report_deals(setup)
    report_reading(setup)


def report_deals(setup: Setup) -> None:
    def deal(flags: str) -> float:
        command = [str(setup.slide), "deal", *flags.split(), "--seed", "1"]
        return run(command, cache=setup.scratch / "records", keep=False).seconds

    heading("Dealing", "Time")
    for flags, seconds in zip(DEALS, medians(3, *(partial(deal, flags) for flags in DEALS))):
        row(f"`slide deal {flags}`", duration(seconds))


def easy_boards(setup: Setup) -> list[Tiles]:
    dealt = run([setup.slide, "deal", "3", "--count", "50", "--depth", "1..6", "--seed", "1"])
    easy = [json.loads(f"[{board.replace('/', ',')}]") for board in field(dealt.output, "board")]
    return easy * (RECORDS // len(easy))


def report_reading(setup: Setup) -> None:
    boards = easy_boards(setup)
    command, cache = [str(setup.slide), "solve"], setup.scratch / "records"

    def solve(text: str) -> float:
        return run(command, text, cache, keep=False).seconds

    def megabytes(text: str, count: int) -> str:
        result, peak = with_memory(command, text, cache)
        assert len(field(result.output, "steps")) == count
        return f"{peak:.1f} MB"

    texts = [write(boards) for write in FORMATS.values()]
    times = medians(3, *(partial(solve, text) for text in texts))
    heading("A million easy 3x3 records", "Time", "Beside plain lines", "Memory", "For a tenth")
    for (name, write), text, seconds in zip(FORMATS.items(), texts, times):
        tenth = boards[: RECORDS // 10]
        memory = megabytes(text, RECORDS), megabytes(write(tenth), len(tenth))
        row(name, duration(seconds), f"{seconds / times[0]:.2f}x as long", *memory)
