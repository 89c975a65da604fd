"""Fewest moves: the tables, and proofs on every size that has them."""

import shutil
from pathlib import Path
from statistics import mean

from exact import for_slidy, megabytes
from measure import Run, Setup, duration, field, heading, lines, medians, row, run, with_memory

# Sizes and goals. With the blank off the diagonals, a 4x4's tables serve only one axis.
OTHERS = [
    ("3x4", "last"),
    ("2x6", "last"),
    ("2x7", "last"),
    ("3x5", "last"),
    ("3x5", "snail"),
    ("2x8", "last"),
    ("2x8", "1,2,3,0,4,5,6,7/8,9,10,11,12,13,14,15"),
    ("4x4", "snail"),
    ("4x4", "1,0,2,3/4,5,6,7/8,9,10,11/12,13,14,15"),
]
BOARDS_EACH = 10


def prove(setup: Setup, cache: Path, boards: str, *flags: str) -> Run:
    result = run([setup.slide, "solve", "--metric", "moves", "--optimal", *flags], boards, cache)
    assert field(result.output, "optimal") == ["true"] * len(boards.splitlines())
    return result


def report(setup: Setup) -> None:
    cache = setup.scratch / "moves"
    report_korf(setup, cache)

    known = [line.split("\t") for line in (setup.data / "known-moves.tsv").read_text().splitlines()]
    results = [prove(setup, cache, board) for _, moves, board in known if moves == "43"]
    assert all(field(result.output, "moves") == ["43"] for result in results)
    times = [result.seconds for result in results]
    heading("Fewest moves, two threads", "Tables", "Mean", "Longest")
    name = f"The {len(times)} farthest 4x4 boards, of 43 moves"
    row(name, "", duration(mean(times)), duration(max(times)))

    for size, goal in OTHERS:
        shutil.rmtree(cache)
        build = [str(setup.slide), "tables", "build", size, "--metric", "moves", "--goal", goal]
        tables = f"{duration(run(build, cache=cache).seconds)}, {megabytes(cache):.1f} MB"
        script = lines(f"new {size} {seed} goal={goal}" for seed in range(1, BOARDS_EACH + 1))
        boards = field(run([setup.slide], script).output, "board")
        times = [prove(setup, cache, board, "--goal", goal).seconds for board in boards]
        if "," in goal:
            goal = "the blank at 1,{}".format(goal.split(",").index("0") + 1)
        name = f"{size}, {goal}, seeds 1 to {BOARDS_EACH}"
        row(name, tables, duration(mean(times)), duration(max(times)))


def report_korf(setup: Setup, cache: Path) -> None:
    korf = lines(map(for_slidy, (setup.data / "korf100.txt").read_text().splitlines()))
    fewest = (setup.data / "korf100.moves").read_text().split()
    peer_cache = setup.scratch / "peer"
    peer = ["env", f"XDG_CACHE_HOME={peer_cache}", str(setup.slidy), "solve", "-m", "mtm"]

    def ours() -> float:
        result = prove(setup, cache, korf, "--threads", "1")
        assert field(result.output, "moves") == fewest
        return result.seconds

    def cost(result: Run, memory: float, disk: float) -> str:
        return f"{duration(result.seconds)}, {memory:.0f} MB of memory, {disk:.0f} MB of disk"

    build = [str(setup.slide), "tables", "build", "4", "--metric", "moves"]
    built, memory = with_memory(build, cache=cache)
    builds, proofs = [cost(built, memory, megabytes(cache))], [duration(ours())]
    if setup.slidy:
        # It logs each depth of its build.
        quiet = ["sh", "-c", 'exec "$@" 2> /dev/null', "sh", *peer]
        theirs, memory = with_memory(quiet, "1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15\n")
        disk = sum(path.stat().st_size for path in peer_cache.rglob("*") if path.is_file()) / 1e6
        builds += [cost(theirs, memory, disk), f"{theirs.seconds / built.seconds:.1f}x as fast"]
        one, other = medians(3, ours, lambda: run(peer, korf).seconds)
        proofs = [duration(one), duration(other), f"{other / one:.1f}x as fast"]
    heading("Fewest moves on 4x4", "slide", "slidy", "Ratio")
    row("Building the tables", *builds)
    row("Korf's 100, one thread, whole process", *proofs)
