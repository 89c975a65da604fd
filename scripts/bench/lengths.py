"""How short the paths are on large boards, and what more time and threads buy."""

import random
from functools import partial
from pathlib import Path
from statistics import mean

from measure import Setup, duration, field, heading, medians, row, run, seeded, with_memory

WEIGHTS = Path(__file__).resolve().parents[2] / "src/solver/beam"
METRICS = ("steps", "moves")
# A file, its goal, the file of the lengths to compare with, and whose they are.
PUBLISHED = [
    ("korf-felner50", "first", "steps", "shortest"),
    ("deepcubea24", "last", "found", "DeepCubeA"),
    ("deepcubea35", "last", "found", "DeepCubeA"),
    ("deepcubea48", "last", "found", "DeepCubeA"),
]
# A size, and how many seeds.
RANDOM = [("5x5", 20), ("7x7", 20), ("10x10", 10), ("20x20", 5), ("50x50", 2), ("100x100", 2)]
THIN = [("3x30", 3), ("5x40", 3), ("2x100", 2), ("100x3", 2)]

BY_METRIC = [("5x5", 5), ("6x6", 3), ("7x7", 3), ("10x10", 2), ("15x15", 1), ("20x20", 1)]
BY_METRIC += [("3x6", 3), ("3x30", 1), ("50x50", 1), ("100x100", 1)]


def solve(
    setup: Setup, boards: list[str], *flags: str, unit: str = "steps"
) -> tuple[float, float, float]:
    """The mean length, mean seconds and peak megabytes of one process for each board."""
    runs = [with_memory([setup.slide, "solve", *flags], board, setup.scratch) for board in boards]
    length = mean(int(field(result.output, unit)[0]) for result, _ in runs)
    return length, mean(result.seconds for result, _ in runs), max(peak for _, peak in runs)


def figure(steps: float) -> str:
    return f"{steps:,.1f}" if steps < 1000 else f"{steps:,.0f}"


def cells(setup: Setup, boards: list[str], *flags: str) -> tuple[str, str]:
    steps, seconds, peak = solve(setup, boards, *flags)
    return figure(steps), f"{duration(seconds)}, {peak:.0f} MB"


def seeds(size: str, count: int) -> str:
    return f"{size}, seeds 1 to {count}" if count > 1 else f"{size}, seed 1"


def published(setup: Setup, *flags: str) -> None:
    heading("Published boards", f"`{' '.join(['solve', *flags])}`", "Beside", "Over", "Cost")
    for name, goal, suffix, whose in PUBLISHED:
        boards = (setup.data / f"{name}.txt").read_text().splitlines()
        theirs = mean(map(int, (setup.data / f"{name}.{suffix}").read_text().split()))
        steps, seconds, peak = solve(setup, boards, "--goal", goal, *flags)
        beside, cost = f"{whose} {theirs:.2f}", f"{duration(seconds)}, {peak:.0f} MB"
        over = f"{steps / theirs - 1:+.1%}"
        row(f"`{name}.txt`, {len(boards)} boards", f"{steps:.2f}", beside, over, cost)


def board(rows: int, cols: int, tiles: list[int]) -> str:
    return "/".join(",".join(map(str, tiles[at * cols : (at + 1) * cols])) for at in range(rows))


def swapped(side: int, swaps: list[tuple[int, int]]) -> str:
    """The solved board with pairs of tiles exchanged, and the last two if it needs one more."""
    tiles = [*range(1, side * side), 0]
    for a, b in swaps + [(-3, -2)] * (len(swaps) % 2):
        tiles[a], tiles[b] = tiles[b], tiles[a]
    return board(side, side, tiles)


def one_cell_on(rows: int, cols: int) -> str:
    """The blank comes first. With an even number of columns, the last two tiles must swap too."""
    tiles = list(range(rows * cols))
    if cols % 2 == 0 and rows % 2 == 0:
        tiles[-2:] = tiles[-1], tiles[-2]
    return board(rows, cols, tiles)


def orderly() -> list[tuple[str, str]]:
    draws = random.Random(1)
    places = draws.sample(range(9900), 20)
    patch = [down * 100 + across for down in range(6) for across in range(6)]
    mixing = [(patch[at], patch[draws.randrange(at)]) for at in range(1, len(patch))]
    return [
        ("30x30, a swap at each end", swapped(30, [(0, 1)])),
        ("100x100, a swap at each end", swapped(100, [(0, 1)])),
        ("100x100, 10 swaps of neighbours", swapped(100, [(it, it + 100) for it in places[:10]])),
        ("100x100, 10 swaps of any tiles", swapped(100, list(zip(places[:10], places[10:])))),
        ("100x100, the far 6x6 corner mixed", swapped(100, mixing)),
        ("100x100, the top row turned by one", swapped(100, [(it, it + 1) for it in range(99)])),
        ("100x100, the tiles reversed", swapped(100, [(it, 9998 - it) for it in range(4999)])),
        ("100x100, each tile one cell on", one_cell_on(100, 100)),
        ("3x30, each tile one cell on", one_cell_on(3, 30)),
        ("21x21, each tile one cell on", one_cell_on(21, 21)),
    ]


def report(setup: Setup) -> None:
    def compare(name: str, boards: list[str]) -> None:
        row(name, *cells(setup, boards), *cells(setup, boards, "--fast"))

    heading("Random boards", "`solve`", "Cost", "`solve fast`", "Cost")
    for size, count in RANDOM + THIN:
        compare(seeds(size, count), seeded(setup, size, count))
    heading("One orderly board", "`solve`", "Cost", "`solve fast`", "Cost")
    for name, text in orderly():
        compare(name, [text])


def report_moves(setup: Setup) -> None:
    def compare(name: str, boards: list[str]) -> None:
        results = (solve(setup, boards, *it.split(), unit="moves") for it in flags)
        row(name, *(f"{figure(moves)} ({duration(took)})" for moves, took, _ in results))

    flags = [f"--metric {metric}{fast}" for fast in ("", " --fast") for metric in METRICS]
    heading("Mean moves (time taken)", *(f"`{it}`" for it in flags))
    for size, count in BY_METRIC:
        compare(seeds(size, count), seeded(setup, size, count))
    for name, text in (orderly()[at] for at in (0, 4, -1)):
        compare(name, [text])


def report_sets(setup: Setup) -> None:
    published(setup)


def report_timed_sets(setup: Setup) -> None:
    """The published boards with ten seconds for each board, which takes an hour."""
    published(setup, "--time", "10")


def report_time(setup: Setup) -> None:
    limits = ["0.25", "1", "4", "10"]
    heading("Mean steps (time taken)", *(f"`time={limit}`" for limit in limits))
    for size, count in [("6x6", 2), ("7x7", 3), ("10x10", 2), ("20x20", 1), ("100x100", 1)]:
        results = [solve(setup, seeded(setup, size, count), "--time", limit) for limit in limits]
        row(seeds(size, count), *(f"{figure(it)} ({duration(took)})" for it, took, _ in results))


def report_beam(setup: Setup) -> None:
    def seconds(text: str, threads: int) -> float:
        return run([setup.slide, "solve", "--threads", str(threads)], text, setup.scratch).seconds

    heading("`solve`, median of three", "One thread", "Two", "Ratio")
    for size in ("5x5", "20x20", "50x50", "100x100"):
        [text] = seeded(setup, size, 1)
        one, two = medians(3, partial(seconds, text, 1), partial(seconds, text, 2))
        row(seeds(size, 1), duration(one), duration(two), f"{one / two:.2f}x as fast")
    train = setup.nodes.with_name("train")
    for metric in METRICS:
        print()
        print(run([train, "measure", metric, WEIGHTS / f"{metric}.bin"]).output, end="", flush=True)
