"""The wheel and the npm package beside the command. `.ci/packages` must have built them."""

import sys
from pathlib import Path

from measure import Command, Setup, duration, field, heading, lines, medians, row, run, seeded

BUILT = Path(__file__).resolve().parents[2] / "target/packages"

# Each program prints the seconds that it took, and then the steps that it found.
IN_PYTHON = """
import sys, time, numpy, slide
boards = [[row.split(",") for row in line.split("/")] for line in sys.stdin]
boards = numpy.array(boards).astype(int)
boards = boards if sys.argv[1] == "array" else boards.tolist()
start = time.perf_counter()
steps = [reply["steps"] for reply in slide.solve_each(boards)]
print(time.perf_counter() - start, *steps)
"""
IN_NODE = """
import { readFileSync } from "node:fs";
const { Slide } = await import(process.argv[1]);
const engine = new Slide({ flags: ["--goal", "first"] });
async function solveAll(boards, steps = []) {
  for (const board of boards) {
    await engine.send(`load ${board}`);
    steps.push((await engine.send("solve optimal")).steps);
  }
  return steps;
}
const boards = readFileSync(0, "utf8").trim().split("\\n");
await solveAll(boards);
const start = performance.now();
const steps = await solveAll(boards);
console.log((performance.now() - start) / 1000, ...steps);
engine.close();
"""


def report_agents(setup: Setup) -> None:
    [wheel], programs = BUILT.glob("*.whl"), setup.scratch / "agents/bin"
    run([sys.executable, "-m", "venv", programs.parent])
    # EnvPool needs Python 3.12. Without it, its row is left out.
    peers = ["envpool"] if sys.version_info >= (3, 12) else []
    run([programs / "pip", "install", "--quiet", f"{wheel}[gym]", *peers])
    script = [Path(__file__).with_name("agents.py"), *filter(None, [setup.baseline])]
    print(run([programs / "python", *script], cache=setup.scratch / "standard").output, end="")


def report(setup: Setup) -> None:
    [wheel], [tarball] = BUILT.glob("*.whl"), BUILT.glob("*.tgz")
    programs, cache = setup.scratch / "python/bin", setup.scratch / "standard"
    run([sys.executable, "-m", "venv", programs.parent])
    run([programs / "pip", "install", "--quiet", wheel, "numpy"])

    def compare(name: str, boards: str, package: Command, *flags: str) -> None:
        command: Command = [programs / "slide", "solve", *flags]
        expected = field(run(command, boards, cache).output, "steps")

        def through_package() -> float:
            seconds, *steps = run(package, boards, cache).output.split()
            assert steps == expected
            return float(seconds)

        ours, native = medians(5, through_package, lambda: run(command, boards, cache).seconds)
        row(name, duration(ours), duration(native), f"{ours / native:.2f}x as long")

    heading("Packages", "Time", "`slide solve`", "Ratio")
    for size, count in ("3", 50_000), ("4", 500):
        boards = lines(seeded(setup, size, count))
        for form in "list", "array":
            name = f"`solve_each`, {count:,} {size}x{size} boards in one {form}"
            compare(name, boards, [programs / "python", "-c", IN_PYTHON, form])
    compare(
        "WebAssembly under Node, Korf's 100, tables built, one thread",
        (setup.data / "korf100.txt").read_text(),
        ["node", "--input-type=module", "--eval", IN_NODE, (BUILT / "npm/index.js").as_uri()],
        *["--optimal", "--goal=first", "--threads=1"],
    )

    heading("Package", "Compressed")
    for name, file in ("The wheel", wheel), ("The npm package", tarball):
        row(name, f"{file.stat().st_size / 1e3:,.0f} KB")
