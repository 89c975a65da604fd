"""The engine that came with this package, which need not be on the path."""

import os
from functools import cache
from pathlib import Path

from . import client

_NAME = "slide.exe" if os.name == "nt" else "slide"


@cache
def find_program() -> str:
    """The path of the `slide` that was installed with this package, or else just its name."""
    packages = Path(__file__).parent.parent
    # The installer's record tells where it put the program, except after `pip install --target`.
    places = [packages / "bin" / _NAME]
    for record in packages.glob("slide_puzzle-*.dist-info/RECORD"):
        paths = (row.rsplit(",", 2)[0] for row in record.read_text("utf-8").splitlines())
        places += (packages / path for path in paths if Path(path).name == _NAME)
    return next((str(place.resolve()) for place in places if place.is_file()), _NAME)


class Slide(client.Slide):
    """One engine process. `flags` are those of its command line, such as "--seed", "1"."""

    def __init__(self, *flags: str, program: str | None = None) -> None:
        super().__init__(*flags, program=program or find_program())
