"""How long a front end waits, and how much memory an engine that lives long takes."""

import os
import subprocess
import tempfile
import time
from statistics import median

from measure import Setup, duration, field, heading, lines, row, with_memory

# The commands that prepare a search, and the search.
STOPPED = {
    "4x4, while tables are built": ("new 4 1 goal=snail", "solve"),
    "4x4, `new … depth=60`": ("new 4 1", "new 4 1 depth=60"),
    "5x5, `solve optimal`": ("new 5 1", "solve optimal"),
    "10x10, `solve time=60`": ("new 10 1", "solve time=60"),
    "10x10, `review time=60`": ("new 10 1\nsolve fast apply", "review time=60"),
    "100x100, `solve time=60`": ("new 100 1", "solve time=60"),
}


class Engine:
    def __init__(self, setup: Setup, cache: str) -> None:
        env = os.environ | {"SLIDE_CACHE_DIR": cache}
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([setup.slide], stdin=pipe, stdout=pipe, env=env)
        assert self.process.stdin and self.process.stdout
        self.commands, self.replies = self.process.stdin, self.process.stdout

    def write(self, line: str) -> None:
        self.commands.write(f"{line}\n".encode())
        self.commands.flush()

    def ask(self, text: str) -> tuple[float, str]:
        """The seconds until as many replies have come as there were lines, and the last."""
        start = time.perf_counter()
        self.write(text)
        replies = [self.replies.readline() for _ in text.splitlines()]
        return time.perf_counter() - start, replies[-1].decode()


def after(setup: Setup, first: str, search: str, delay: float, closes: bool) -> float:
    """The seconds from a `stop` to the reply, or from closing the output to the end."""
    with tempfile.TemporaryDirectory() as cache, (engine := Engine(setup, cache)).process:
        engine.ask(first)
        engine.write(search)
        time.sleep(delay)
        if not closes:
            seconds = engine.ask("stop")[0]
            engine.replies.readline()
            return seconds
        start = time.perf_counter()
        engine.replies.close()
        engine.process.wait()
        return time.perf_counter() - start


def strays(setup: Setup, size: int) -> list[float]:
    """The seconds of ten hints, each after a step against the one before."""
    with (engine := Engine(setup, str(setup.scratch / "standard"))).process:
        times, hint = [], engine.ask(f"new {size} 1\nhint")[1]
        for _ in range(10):
            legal = field(engine.ask("state")[1], "legal")[0]
            engine.ask(legal.replace(field(hint, "dir")[0][0].upper(), "")[0])
            seconds, hint = engine.ask("hint")
            times.append(seconds)
        return times


def report(setup: Setup) -> None:
    def spread(name: str, times: list[float]) -> None:
        row(name, duration(median(times)), duration(max(times)))

    heading("Wait", "Median", "Longest")
    delays = [0.2, 0.35, 0.5, 0.65, 0.8]
    for name, (first, search) in STOPPED.items():
        spread(f"`stop`: {name}", [after(setup, first, search, it, False) for it in delays])
    ends = [after(setup, "new 6 1", "solve optimal", it, True) for it in delays]
    spread("The end, once the output is closed in a search", ends)
    for size in (4, 10, 20, 100):
        spread(f"`hint` after a step off the path, {size}x{size}", strays(setup, size))


def report_memory(setup: Setup) -> None:
    """Each goal has its blank in a cell that needs tables of its own."""
    script = []
    for rows, cols in [(2, 5), (2, 6), (2, 7), (2, 8), (3, 3), (3, 4), (3, 5), (4, 4)]:
        for down in range((rows + 1) // 2):
            for across in range(down if rows == cols else 0, (cols + 1) // 2):
                tiles = list(range(1, rows * cols))
                tiles.insert(down * cols + across, 0)
                script += [f"new {rows}x{cols} 1 goal={','.join(map(str, tiles))}", "solve"]
    heading(f"One process, {len(script) // 2} sizes and goals", "Time", "Memory")
    for name in ("Building their tables", "With the tables cached"):
        result, memory = with_memory([setup.slide], lines(script), setup.scratch / "families")
        row(name, duration(result.seconds), f"{memory:.0f} MB")
