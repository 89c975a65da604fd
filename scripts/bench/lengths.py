"""How short the paths are on large boards, and what more time buys."""

from statistics import mean

from measure import Setup, duration, field, heading, row, seeded, with_memory

# A size, how many seeds, and the target for the mean.
SIZES = [
    ("6x6", 50, "205"),
    ("7x7", 30, "350"),
    ("10x10", 20, "1,100"),
    ("20x20", 10, "13,000"),
    ("50x50", 3, ""),
    ("100x100", 3, "2,300,000"),
    ("2x100", 3, ""),
    ("100x3", 3, ""),
]


def solve(setup: Setup, boards: list[str], *flags: str) -> tuple[float, float, float]:
    """The mean steps, mean seconds and peak megabytes of one process for each board."""
    runs = [with_memory([setup.slide, "solve", *flags], board, setup.scratch) for board in boards]
    steps = mean(int(field(result.output, "steps")[0]) for result, _ in runs)
    return steps, mean(result.seconds for result, _ in runs), max(peak for _, peak in runs)


def figure(steps: float) -> str:
    return f"{steps:,.1f}" if steps < 1000 else f"{steps:,.0f}"


def report(setup: Setup) -> None:
    def compare(name: str, boards: list[str], goal: str, target: str) -> None:
        steps, seconds, peak = solve(setup, boards, "--goal", goal)
        first, first_seconds, first_peak = solve(setup, boards, "--goal", goal, "--fast")
        cost = f"{duration(seconds)}, {peak:.0f} MB"
        first_cost = f"{duration(first_seconds)}, {first_peak:.0f} MB"
        row(name, figure(steps), target, cost, figure(first), first_cost)

    heading("Boards", "`solve`", "Target", "Cost", "`solve fast`", "Cost")
    published = (setup.data / "korf-felner50.txt").read_text().splitlines()
    compare("Korf and Felner's 50 5x5", published, "first", "103.8")
    for size, count, target in SIZES:
        compare(f"{size}, seeds 1 to {count}", seeded(setup, size, count), "last", target)


def report_time(setup: Setup) -> None:
    limits = ["0.25", "1", "4"]
    heading("Mean steps (time taken)", *(f"`time={limit}`" for limit in limits))
    for size, count in [("5x5", 8), ("7x7", 5), ("10x10", 4), ("20x20", 3), ("100x100", 1)]:
        results = [solve(setup, seeded(setup, size, count), "--time", limit) for limit in limits]
        cells = (f"{figure(steps)} ({duration(seconds)})" for steps, seconds, _ in results)
        row(f"{size}, seeds 1 to {count}" if count > 1 else f"{size}, seed 1", *cells)
