"""Shortest paths: the standard tables, the large ones, and proofs on 5x5."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from measure import Setup, duration, field, heading, lines, medians, row, run, seeded, with_memory

FARTHEST = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1"
# How many lines of korf-felner50.txt count as the cheapest, and a line of middling cost.
CHEAPEST = 10
MIDDLING = 45
# Sizes whose partitions come from the rule, and how many boards of each to prove.
RULED = {"3x6": 20, "3x7": 5}


def for_slidy(board: str) -> str:
    """A 4x4 for the goal `first` as one for `last`: turned half round, and renumbered."""
    tiles = [str((16 - int(tile)) % 16) for tile in reversed(board.split())]
    return "/".join(" ".join(tiles[start : start + 4]) for start in range(0, 16, 4))


def search(
    setup: Setup, cache: Path, boards: str, goal: str, threads: int = 1
) -> tuple[float, int]:
    """The seconds and the nodes of proving boards one after another, with the tables open."""
    output = run([setup.nodes, cache, str(threads), goal], boards).output
    results = [line.split() for line in output.splitlines()]
    return sum(float(each[2]) for each in results), sum(int(each[1]) for each in results)


def megabytes(cache: Path) -> float:
    return sum(path.stat().st_size for path in cache.glob("*")) / 1e6


def report(setup: Setup) -> None:
    korf = (setup.data / "korf100.txt").read_text()
    shortest = (setup.data / "korf100.steps").read_text().split()
    standard, empty, large = setup.scratch / "standard", setup.scratch / "empty", setup.large_cache
    run([setup.slide, "tables", "build", "4"], cache=large)

    def batch(cache: Path, threads: int) -> float:
        shutil.rmtree(empty, ignore_errors=True)
        command = [str(setup.slide), "solve", "--goal", "first", "--threads", str(threads)]
        result = run(command, korf, cache)
        assert field(result.output, "bound") == field(result.output, "steps") == shortest
        return result.seconds

    def peer() -> float:
        boards = lines(map(for_slidy, korf.splitlines()))
        return run([setup.slidy, "solve"], boards).seconds if setup.slidy else float("nan")

    batch(standard, 2)
    slidy, one, cold, fast = medians(
        3,
        peer,
        lambda: batch(standard, 1),
        lambda: batch(empty, 2),
        lambda: search(setup, large, korf, "first")[0],
    )
    heading("Korf's 100 boards", "Time", "Ratio")
    row("slidy", duration(slidy), "")
    name = f"Standard tables ({megabytes(standard):.0f} MB), one thread, whole process"
    row(name, duration(one), f"{slidy / one:.1f}x slidy")
    row("The same, two threads, empty cache", duration(cold), f"{slidy / cold:.1f}x slidy")
    name = "Large tables, one thread, start-up left out"
    row(name, duration(fast), f"{slidy / fast:.0f}x slidy")

    heading("4x4, one thread", "Tables", "Time", "Nodes generated")
    thousand = lines(seeded(setup, "4", 1000))
    for name, boards, goal in [
        ("Korf's 100", korf, "first"),
        ("Seeds 1 to 1000", thousand, "last"),
    ]:
        for kind, cache in [("standard", standard), ("large", large)]:
            seconds, nodes = search(setup, cache, boards, goal)
            row(name, kind, duration(seconds), f"{nodes:,}")

    def seeded_batch(threads: int) -> float:
        return run([setup.slide, "solve", "--threads", str(threads)], thousand, standard).seconds

    # A shared machine's speed drifts, so each ratio is of two runs that follow each other.
    heading("Threads", "One", "Two", "Median ratio (range)")
    trials: list[tuple[str, int, Callable[[int], float]]] = [
        ("Korf's 100, standard tables, whole process", 21, lambda n: batch(standard, n)),
        ("Seeds 1 to 1000, the same", 5, seeded_batch),
        (
            "The 80-step 4x4, large tables",
            21,
            lambda n: search(setup, large, FARTHEST, "last", n)[0],
        ),
    ]
    for name, rounds, trial in trials:
        pairs = [(trial(1), trial(2)) for _ in range(rounds)]
        ratios = [one / two for one, two in pairs]
        spread = f"{median(ratios):.2f}x ({min(ratios):.2f} to {max(ratios):.2f})"
        row(name, *(duration(median(times)) for times in zip(*pairs)), spread)

    heading("One board", "Time")
    easy = field(run([setup.slide], "new 4 1 depth=35\n", standard).output, "board")[0]
    for name, board in [("the farthest 3x3", "8 6 7/2 5 4/3 0 1"), ("a 35-step 4x4", easy)]:
        times = sorted(run([setup.slide, "solve"], board, standard).seconds for _ in range(21))
        row(f"A process that solves {name}", duration(times[10]))


def report_builds(setup: Setup) -> None:
    heading("Large tables, built anew", "Time", "Memory", "Disk")
    setup.large_cache.mkdir(parents=True, exist_ok=True)
    for size in ["4", "4x5", "5", *RULED]:
        cache = setup.large_cache / f"build-{size}"
        shutil.rmtree(cache, ignore_errors=True)
        result, memory = with_memory([setup.slide, "tables", "build", size], cache=cache)
        row(size, duration(result.seconds), f"{memory:.0f} MB", f"{megabytes(cache):.0f} MB")
        # The other parts use these, and build only what is missing.
        for path in cache.iterdir():
            path.replace(setup.large_cache / path.name)
        cache.rmdir()


@dataclass(order=True)
class Proof:
    """A board of Korf and Felner's, with the nodes that their paper generated for it."""

    paper: int
    line: int
    board: str
    steps: int


def korf_felner(setup: Setup) -> list[Proof]:
    """The fifty boards, cheapest first. It builds their tables."""
    run([setup.slide, "tables", "build", "5"], cache=setup.large_cache)
    boards, steps, nodes = (
        (setup.data / f"korf-felner50.{suffix}").read_text().splitlines()
        for suffix in ("txt", "steps", "nodes")
    )
    return sorted(Proof(int(nodes[at]), at + 1, boards[at], int(steps[at])) for at in range(50))


def prove_each(setup: Setup, proofs: list[Proof]) -> None:
    heading("5x5 proof, two threads", "Steps", "Time", "Nodes generated", "The paper's nodes")
    time, total = 0.0, 0
    for it in proofs:
        output = run([setup.nodes, setup.large_cache, "2", "first"], it.board).output
        steps, nodes, seconds = map(float, output.split())
        assert steps == it.steps
        row(f"Line {it.line}", str(it.steps), duration(seconds), f"{nodes:,.0f}", f"{it.paper:,}")
        time, total = time + seconds, total + int(nodes)
    if len(proofs) > 1:
        row("All", "", duration(time), f"{total:,}", f"{sum(it.paper for it in proofs):,}")


def report_fifty(setup: Setup) -> None:
    """All of Korf and Felner's boards, which take an hour and a half."""
    prove_each(setup, korf_felner(setup))


def report_proofs(setup: Setup) -> None:
    proofs = korf_felner(setup)
    middling = [it for it in proofs if it.line == MIDDLING]
    prove_each(setup, proofs[:CHEAPEST])
    prove_each(setup, middling)

    def process(slide: Path, cache: Path, proof: Proof) -> float:
        result = run([slide, "solve", "--optimal", "--goal", "first"], proof.board, cache)
        assert field(result.output, "steps") == field(result.output, "bound") == [str(proof.steps)]
        return result.seconds

    if setup.baseline:
        builds = {setup.slide: setup.large_cache, setup.baseline: setup.scratch / "baseline"}
        run([setup.baseline, "tables", "build", "5"], cache=builds[setup.baseline])
        heading("5x5 proofs, a process for each", "This build", "The other", "Ratio")
        for name, chosen in ("The cheapest", proofs[:CHEAPEST]), (f"Line {MIDDLING}", middling):
            times = [[process(*build, it) for build in builds.items()] for it in chosen]
            ours, theirs = map(sum, zip(*times))
            row(name, duration(ours), duration(theirs), f"{theirs / ours:.2f}x as fast")

    heading("Proofs with tables by the rule, two threads", "Mean time", "Mean nodes")
    for size, count in RULED.items():
        run([setup.slide, "tables", "build", size], cache=setup.large_cache)
        time, total = search(setup, setup.large_cache, lines(seeded(setup, size, count)), "last", 2)
        row(f"{size}, seeds 1 to {count}", duration(time / count), f"{total // count:,}")
