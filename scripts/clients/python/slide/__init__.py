"""A sliding-tile puzzle engine: boards, a solver, and a client of the `slide` command.

board = slide.Board("4 1 3/7 2 6/0 5 8")
assert board.apply(slide.solve(board).path).solved
"""

from ._native import Board
from .batch import hint_each, solve_each
from .bundled import Slide, find_program
from .client import ClientClosed, EngineDied, EngineNotFound, Reply, SlideError
from .solver import Hint, Review, Solution, best_moves, deal, distances, hint, review, solve

__all__ = [
    "Board",
    "ClientClosed",
    "EngineDied",
    "EngineNotFound",
    "Hint",
    "Reply",
    "Review",
    "Slide",
    "SlideError",
    "Solution",
    "best_moves",
    "deal",
    "distances",
    "find_program",
    "hint",
    "hint_each",
    "review",
    "solve",
    "solve_each",
]
