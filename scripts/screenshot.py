#!/usr/bin/env python3
"""Photographs the real `slide play` in tmux, as SVG.

cargo build --release && scripts/screenshot.py > docs/play.svg
"""

import html
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace

COLUMNS, ROWS = 64, 24
WIDTH, HEIGHT, MARGIN = 10, 20, 12
PAPER, INK = "#16181d", "#d8dee9"
GAME = "play 4 --seed 3 --depth 16"


@dataclass(frozen=True)
class Pen:
    ink: str = INK
    paper: str = PAPER
    bold: bool = False
    underlined: bool = False


def capture(slide: str) -> str:
    def tmux(*args: str) -> str:
        command = ["tmux", "-u", "-L", "slide-screenshot", *args]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    data = tempfile.TemporaryDirectory()
    game = f"NO_COLOR= SLIDE_DATA_DIR={data.name} {slide} {GAME}"
    tmux("new-session", "-d", "-x", str(COLUMNS), "-y", str(ROWS), game)
    try:
        for key, pause in [("h", 1), ("p", 1), ("Space", 0.7), ("h", 6)]:
            time.sleep(pause)
            tmux("send-keys", key)
        time.sleep(0.5)
        return tmux("capture-pane", "-p", "-e", "-N")
    finally:
        tmux("kill-server")


def colour(index: int) -> str:
    """A colour of the 256-colour palette, from 16 up."""
    if index >= 232:
        return "#" + f"{8 + 10 * (index - 232):02x}" * 3
    levels = [(index - 16) // place % 6 for place in (36, 6, 1)]
    return "#" + "".join(f"{55 + 40 * level if level else 0:02x}" for level in levels)


def restyle(pen: Pen, escape: str) -> Pen:
    for code in re.findall(r"[34]8;5;\d+|\d+", escape or "0"):
        match [int(number) for number in code.split(";")]:
            case [0]:
                pen = Pen()
            case [1]:
                pen = replace(pen, bold=True)
            case [4]:
                pen = replace(pen, underlined=True)
            case [38, 5, index]:
                pen = replace(pen, ink=colour(index))
            case [48, 5, index]:
                pen = replace(pen, paper=colour(index))
            case [39]:
                pen = replace(pen, ink=INK)
            case [49]:
                pen = replace(pen, paper=PAPER)
    return pen


def shapes(screen: str) -> Iterator[str]:
    pen = Pen()
    for row, line in enumerate(screen.splitlines()):
        x, y = MARGIN, MARGIN + row * HEIGHT
        for index, text in enumerate(re.split(r"\x1b\[([\d;]*)m", line)):
            if index % 2:
                pen = restyle(pen, text)
                continue
            if text and pen.paper != PAPER:
                size = f'width="{len(text) * WIDTH}" height="{HEIGHT}"'
                yield f'<rect x="{x}" y="{y}" {size} fill="{pen.paper}"/>'
            style = (
                ' font-weight="bold"' * pen.bold + ' text-decoration="underline"' * pen.underlined
            )
            for word in re.finditer(r"\S+", text):
                places = " ".join(str(x + WIDTH * place) for place in range(*word.span()))
                label = html.escape(word.group())
                yield f'<text x="{places}" y="{y + 15}" fill="{pen.ink}"{style}>{label}</text>'
            x += len(text) * WIDTH


def main() -> None:
    slide = sys.argv[1] if len(sys.argv) > 1 else "target/release/slide"
    size = f'width="{COLUMNS * WIDTH + 2 * MARGIN}" height="{ROWS * HEIGHT + MARGIN}"'
    font = 'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="16"'
    print(f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font}>')
    print(f'<rect {size} rx="10" fill="{PAPER}"/>')
    print('<g shape-rendering="crispEdges">', *shapes(capture(slide)), "</g></svg>", sep="\n")


if __name__ == "__main__":
    main()
