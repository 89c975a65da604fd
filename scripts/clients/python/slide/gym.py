"""The puzzle as a Gymnasium environment. It needs the extra `gym`.

env = gymnasium.make("slide.gym:Slide-v0", size=3, depth=10)
board, info = env.reset(seed=1)
board, reward, solved, _, info = env.step(env.action_space.sample(info["action_mask"]))
"""

from typing import Any, Literal, SupportsIndex

try:
    import gymnasium
    import numpy as np
    from numpy.typing import NDArray
except ModuleNotFoundError as missing:
    advice = "slide.gym needs Gymnasium: install this package with its extra [gym]"
    raise ModuleNotFoundError(advice, name=missing.name) from missing

from .bundled import Slide
from .client import EngineDied, SlideError
from .values import Board, Size, board_text, size_and_goal_flags

Observation = NDArray[np.int64]
Info = dict[str, Any]

# Action 0 is left, 1 right, 2 up and 3 down.
ACTIONS = "LRUD"

_SEEDS = 1 << 53
# On more cells, a random board's distance may take hours to prove.
_MOST_CELLS_PROVED = 16


class SlideEnv(gymnasium.Env[Observation, np.int64]):
    """An observation is the board's rows, with 0 for the blank. An episode ends on the goal.

    `depth` is each first board's distance from the goal, and any without it. `actions` says whose
    motion an action names. Each step's `reward` is -1, or with "distance" it is 1 if the step leads
    nearer to the goal. An illegal action changes nothing, and gets -1.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012 (Gymnasium's way)

    def __init__(
        self,
        size: Size | None = None,
        goal: Board = "last",
        depth: int | None = None,
        actions: Literal["tiles", "blank"] = "tiles",
        reward: Literal["step", "distance"] = "step",
        render_mode: Literal["ansi"] | None = None,
        program: str | None = None,
    ) -> None:
        _check_choice("actions", actions, "tiles", "blank")
        _check_choice("reward", reward, "step", "distance")
        _check_choice("render_mode", render_mode, None, "ansi")
        self.render_mode = render_mode
        self._depth, self._mover, self._tells_distance = depth, actions, reward == "distance"
        flags = size_and_goal_flags(size, goal)
        self._engine = Slide("--with-board", *flags, program=program)
        try:
            state = self._engine.send("state")
        except EngineDied as death:
            self.close()
            raise ValueError(f"slide refuses {' '.join(flags)}") from death
        self._rows, self._cols = state["size"]
        self._board = np.array(state["board"], np.int64)
        self._blank = state["blank"]
        self._distance = 0
        self.observation_space = gymnasium.spaces.Box(
            0, self._board.size - 1, self._board.shape, np.int64
        )
        self.action_space = gymnasium.spaces.Discrete(len(ACTIONS))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Deals the board of `new SIZE SEED`. `options` may hold another `depth`, or a `board`."""
        super().reset(seed=seed)
        options = options or {}
        for key in options:
            _check_choice("an option", key, "depth", "board")
        size = f"{self._rows}x{self._cols}"
        if "board" in options:
            loaded = self._engine.send(f"load {board_text(options['board'])} size={size}")
            if not loaded["solvable"]:
                raise ValueError("no moves lead from this board to the goal")
        else:
            seed = int(self.np_random.integers(_SEEDS)) if seed is None else seed % _SEEDS
            self._deal(f"new {size} {seed}", options.get("depth", self._depth))
        return self._observe(self._engine.send("state"))

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        if not 0 <= action.__index__() < len(ACTIONS):
            raise ValueError(f"an action is 0, 1, 2 or 3, not {action}")
        try:
            reply = self._engine.send(f"apply {ACTIONS[action]} by={self._mover}")
        except SlideError as error:
            if error.code != "illegal-move":
                raise
            return self._board.copy(), -1.0, False, False, self._info()
        before = self._distance
        board, info = self._observe(reply)
        reward = before - self._distance if self._tells_distance else -1
        return board, float(reward), reply["solved"], False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal. Maskable learners look for this name."""
        # `state` tells this too, but at the price of a second round trip.
        row, col = self._blank
        left, right, up, down = col > 1, col < self._cols, row > 1, row < self._rows
        return np.array(
            [left, right, up, down] if self._mover == "blank" else [right, left, down, up]
        )

    def render(self) -> Any:
        return self._engine.send("show")["text"] if self.render_mode else None

    def close(self) -> None:
        self._engine.close()

    def _deal(self, command: str, depth: int | None) -> None:
        if depth is None and self._tells_distance and self._board.size > _MOST_CELLS_PROVED:
            raise ValueError(f"on over {_MOST_CELLS_PROVED} cells, a true distance needs a depth")
        self._engine.send(command if depth is None else f"{command} depth={depth}")

    def _observe(self, reply: dict[str, Any]) -> tuple[Observation, Info]:
        self._board, self._blank = np.array(reply["board"], np.int64), reply["blank"]
        if self._tells_distance:
            self._distance = self._engine.send("solve optimal")["steps"]
        return self._board.copy(), self._info()

    def _info(self) -> Info:
        info: Info = {"action_mask": self.action_masks().astype(np.int8)}
        if self._tells_distance:
            info["distance"] = self._distance
        return info


def _check_choice(name: str, value: object, *choices: object) -> None:
    if value not in choices:
        raise ValueError(f"{name} is {' or '.join(map(repr, choices))}, not {value!r}")


gymnasium.register("Slide-v0", entry_point="slide.gym:SlideEnv")
