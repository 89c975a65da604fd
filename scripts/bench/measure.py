"""Running programs, timing them and printing the table."""

import os
import shutil
import statistics
import subprocess
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

Command = Sequence[str | Path]


@dataclass
class Setup:
    slide: Path
    nodes: Path
    slidy: Path | None
    baseline: Path | None
    data: Path
    large_cache: Path
    scratch: Path


@dataclass
class Run:
    seconds: float
    output: str


def run(command: Command, text: str = "", cache: Path | None = None, keep: bool = True) -> Run:
    """Times a whole process that reads `text` from a file, and writes to a file or to nowhere."""
    env = os.environ | ({"SLIDE_CACHE_DIR": str(cache)} if cache else {})
    with TemporaryFile("w+") as source, TemporaryFile("w+") as sink:
        source.write(text)
        source.seek(0)
        out = sink if keep else subprocess.DEVNULL
        start = time.perf_counter()
        subprocess.run(command, stdin=source, stdout=out, env=env, check=True)
        seconds = time.perf_counter() - start
        sink.seek(0)
        return Run(seconds, sink.read())


def with_memory(command: Command, text: str = "", cache: Path | None = None) -> tuple[Run, float]:
    """The run and its peak megabytes, by GNU time: a child of Python would count Python's too."""
    gnu_time = shutil.which("time") or "time"
    result = run([gnu_time, "-f", "%M", "-a", "-o", "/dev/stdout", *command], text, cache)
    output, _, kibibytes = result.output.rstrip().rpartition("\n")
    return Run(result.seconds, output), int(kibibytes) * 1024 / 1e6


def medians(rounds: int, *trials: Callable[[], float]) -> list[float]:
    """The median of each trial. They take turns, so that noise falls on all alike."""
    times = [[trial() for trial in trials] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*times)]


def field(output: str, key: str) -> list[str]:
    """The value of a field in each reply that has it."""
    return [word[len(key) + 1 :] for word in output.split() if word.startswith(key + "=")]


def lines(items: Iterable[str]) -> str:
    return "".join(item + "\n" for item in items)


def seeded(setup: Setup, size: str, count: int) -> list[str]:
    """The boards of seeds 1 to `count`."""
    script = lines(f"new {size} {seed}" for seed in range(1, count + 1))
    return field(run([setup.slide], script).output, "board")


def duration(seconds: float) -> str:
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{seconds * scale:.3g} {unit}"


def heading(*columns: str) -> None:
    print()
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)
