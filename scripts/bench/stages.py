"""Targets short of the goal, solving by stages, and hints from an engine that remembers nothing."""

import shutil
from statistics import mean, median

from measure import Run, Setup, duration, field, heading, lines, medians, row, run, seeded

METRICS = {"steps": "stm", "moves": "mtm"}
# Each size, and how many boards of it.
HINTED = {
    "3": 100, "4": 100, "5": 100, "6": 100, "10": 50, "20": 20, "50": 2, "100": 1,
    "2x12": 100, "3x30": 20, "5x40": 10, "2x100": 10, "100x3": 5,
}  # fmt: skip
FOLLOWED = 30


def report(setup: Setup) -> None:
    report_colourings(setup)
    report_waits(setup)
    report_hints(setup)


def prove(setup: Setup, boards: str, target: str, metric: str, is_cold: bool) -> Run:
    cache = setup.scratch / "targets"
    if is_cold:
        shutil.rmtree(cache, ignore_errors=True)
    result = run([setup.slide, "solve", "--to", target, "--metric", metric], boards, cache)
    assert field(result.output, "optimal") == ["true"] * len(boards.splitlines())
    return result


def beside_slidy(setup: Setup, boards: str, metric: str, is_cold: bool) -> list[str]:
    """Our time to `fringe`, the peer's, and their ratio."""
    cache, lengths = setup.scratch / "peer", list[list[str]]()

    def ours() -> float:
        result = prove(setup, boards, "fringe", metric, is_cold)
        lengths.append(field(result.output, metric))
        return result.seconds

    def theirs() -> float:
        if is_cold:
            shutil.rmtree(cache, ignore_errors=True)
        # It logs each depth of its build.
        quiet = ["sh", "-c", 'exec "$@" 2> /dev/null', "sh", "env", f"XDG_CACHE_HOME={cache}"]
        flags = ["solve", "-l", "fringe", "-m", METRICS[metric]]
        result = run([*quiet, str(setup.slidy), *flags], boards.replace(",", " "))
        answers = zip(boards.split(), result.output.split())
        made = run([setup.slide], lines(f"load {board}\napply {path}" for board, path in answers))
        assert field(made.output, metric) == lengths[-1]
        return result.seconds

    if not setup.slidy:
        return [duration(medians(3, ours)[0]), "", ""]
    one, other = medians(3 if is_cold else 15, ours, theirs)
    return [duration(one), duration(other), f"{other / one:.1f}x as fast"]


def report_colourings(setup: Setup) -> None:
    boards = lines(seeded(setup, "4", 100))
    heading("4x4, seeds 1 to 100, proved", "Cache", "slide", "slidy", "Ratio")
    for metric in METRICS:
        for cache in "empty", "full":
            cells = beside_slidy(setup, boards, metric, cache == "empty")
            row(f"To `fringe`, in {metric}", cache, *cells)
    for metric in METRICS:
        for cache in "empty", "full":
            seconds = prove(setup, boards, "rows", metric, cache == "empty").seconds
            row(f"To `rows`, in {metric}", cache, duration(seconds), "", "")


def report_waits(setup: Setup) -> None:
    cache = setup.scratch / "waits"

    def each(size: str, line: str, is_cold: bool) -> list[Run]:
        shutil.rmtree(cache, ignore_errors=True)
        results = []
        for seed in range(1, 21):
            if is_cold:
                shutil.rmtree(cache, ignore_errors=True)
            results.append(run([setup.slide], lines([f"new {size} {seed}", line]), cache))
        return results

    def show(name: str, results: list[Run]) -> None:
        times = [result.seconds for result in results]
        row(name, duration(mean(times)), duration(median(times)), duration(max(times)))

    heading("A new process for each of seeds 1 to 20", "Mean", "Median", "Longest")
    for metric in METRICS:
        results = each("5", f"solve to=1-5 metric={metric}", False)
        assert all("optimal=true" in result.output for result in results)
        show(f"The top row of a 5x5 in {metric}, proved; the first builds the table", results)
    for options in [f"method={it} metric={to}" for it in ("rows", "fringe") for to in METRICS]:
        results = each("4", f"solve {options}", True)
        assert all(field(it.output, "stages") == field(it.output, "bounds") for it in results)
        show(f"`solve {options}` on 4x4, every stage proved, no cache", results)
    for size in "5", "10", "20", "100":
        show(f"`hint` on {size}x{size}, no cache", each(size, "hint", True))


def follow(setup: Setup, boards: list[str]) -> float:
    """The mean steps of following hints to the end, each from a board that was just loaded."""
    steps, left = 0, boards
    while left:
        hints = run([setup.slide, "hint"], lines(left), setup.scratch / "standard").output
        script = lines(f"load {board}\n{way}" for board, way in zip(left, field(hints, "dir")))
        moved = run([setup.slide, "--with-board"], script).output.splitlines()[1::2]
        steps += len(left)
        left = [field(reply, "board")[0] for reply in moved if "solved=false" in reply]
    return steps / len(boards)


def report_hints(setup: Setup) -> None:
    heading("Mean steps", "`hint fast` to the end", "`solve fast`")
    for size, count in HINTED.items():
        boards = lines(seeded(setup, size, count))
        # A hint's `steps` is just what following it takes, as the tests check.
        replies = (run([setup.slide, verb, "--fast"], boards).output for verb in ("hint", "solve"))
        name = size if "x" in size else f"{size}x{size}"
        name += f", seeds 1 to {count}" if count > 1 else ", seed 1"
        row(name, *(f"{mean(map(int, field(it, 'steps'))):,.1f}" for it in replies))
    followed = follow(setup, seeded(setup, "5", FOLLOWED))
    row(f"5x5, seeds 1 to {FOLLOWED}, by plain `hint`", f"{followed:.1f}", "")
