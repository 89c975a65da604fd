"""A sliding-tile puzzle engine: one game with `Slide`, or many boards with `solve_each`.

with Slide() as engine:
    board = engine.send("new 4 42")["board"]
for reply in solve_each([board]):
    print(reply["path"])
"""

from .batch import hint_each, solve_each
from .bundled import Slide, find_program
from .client import ClientClosed, EngineDied, EngineNotFound, Reply, SlideError

__all__ = [
    "ClientClosed",
    "EngineDied",
    "EngineNotFound",
    "Reply",
    "Slide",
    "SlideError",
    "find_program",
    "hint_each",
    "solve_each",
]
