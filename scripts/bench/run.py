#!/usr/bin/env python3
"""The benchmark. It builds slide, measures it, and prints the tables of docs/performance.md."""

import argparse
import subprocess
import tempfile
from pathlib import Path

import compare
import exact
import lengths
import moves
import packages
import pipe
import questions
import stages
import waits
from measure import Setup

import records

ROOT = Path(__file__).resolve().parents[2]
PARTS = {
    "pipe": pipe.report,
    "records": records.report,
    "builds": exact.report_builds,
    "exact": exact.report,
    "proofs": exact.report_proofs,
    "moves": moves.report,
    "questions": questions.report,
    "stages": stages.report,
    "waits": waits.report,
    "memory": waits.report_memory,
    "packages": packages.report,
    "agents": packages.report_agents,
    "compare": compare.report,
    "sets": lengths.report_sets,
    "lengths": lengths.report,
    "lengths-moves": lengths.report_moves,
    "time": lengths.report_time,
    "beam": lengths.report_beam,
}
# These run only when they are named.
LONG_PARTS = {"sets-timed": lengths.report_timed_sets, "fifty": exact.report_fifty}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parts = PARTS | LONG_PARTS
    parser.add_argument("--only", nargs="+", choices=parts, default=PARTS, help="parts to run")
    parser.add_argument("--slidy", type=Path, help="the peer's binary, to measure beside ours")
    parser.add_argument("--baseline", type=Path, help="another build of slide, to compare with")
    parser.add_argument(
        "--data", type=Path, default=ROOT / "../shared/data", help="the published boards"
    )
    parser.add_argument(
        "--large-cache", type=Path, default=ROOT / "target/tables", help="where large tables stay"
    )
    args = parser.parse_args()

    subprocess.run(["cargo", "build", "--release", "--bins", "--examples"], cwd=ROOT, check=True)
    release = ROOT / "target/release"
    with tempfile.TemporaryDirectory() as scratch:
        programs = release / "slide", release / "examples/nodes", args.slidy, args.baseline
        setup = Setup(*programs, args.data, args.large_cache, Path(scratch))
        for part in args.only:
            parts[part](setup)


if __name__ == "__main__":
    main()
