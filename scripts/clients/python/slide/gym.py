"""The puzzle as Gymnasium environments, one or many at once. They need the extra `gym`.

env = gymnasium.make("slide.gym:Slide-v0", size=3, depth=10)
board, info = env.reset(seed=1)
board, reward, solved, _, info = env.step(env.action_space.sample(info["action_mask"]))
"""

import copy
from collections.abc import Sequence
from typing import Any, Literal, SupportsIndex

try:
    import gymnasium
    import numpy as np
    from numpy.typing import NDArray
except ModuleNotFoundError as missing:
    advice = "slide.gym needs Gymnasium: install this package with its extra [gym]"
    raise ModuleNotFoundError(advice, name=missing.name) from missing

from gymnasium.spaces import Box, Discrete, Space
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from ._native import Episodes, Query
from .values import SEEDS, BoardLike, Depth, Size, Target, depth_range, natural, target_text

Observation = NDArray[np.int64]
Flags = NDArray[np.bool_]
Info = dict[str, Any]

# Action 0 is left, 1 right, 2 up and 3 down.
ACTIONS = "LRUD"

_METADATA = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}
# On more cells, a random board's distance may take hours to prove.
_MOST_CELLS_PROVED = 16


class _Puzzles:
    """What the single and the vector environment share. It starts with the spaces of one game."""

    render_mode: str | None
    observation_space: Space[Any]
    action_space: Space[Any]
    # Only a vector environment has these.
    _count: int | None = None
    _most_steps: int | None = None

    def __init__(
        self,
        size: Size | None = None,
        goal: BoardLike = "last",
        depth: Depth | None = None,
        actions: Literal["tiles", "blank"] = "tiles",
        reward: Literal["step", "distance"] = "step",
        render_mode: Literal["ansi", "rgb_array"] | None = None,
        to: Target | None = None,
    ) -> None:
        _check_choice("render_mode", render_mode, None, "ansi", "rgb_array")
        self.render_mode = render_mode
        self._query = copy.deepcopy((goal, size, target_text(to)))
        self._options = actions, reward, self._count, self._most_steps
        self._episodes = Episodes(Query(*self._query), *self._options)
        self.depth = depth
        rows, cols = self._episodes.size
        self._needs_depth = reward == "distance" and to is None and rows * cols > _MOST_CELLS_PROVED
        self.observation_space = Box(0, rows * cols - 1, (rows, cols), np.int64)
        self.action_space = Discrete(len(ACTIONS))

    @property
    def depth(self) -> Depth | None:
        """The distance of each first board, or the least and the greatest. It may be set at any time."""
        return self._depth

    @depth.setter
    def depth(self, depth: Depth | None) -> None:
        self._episodes.depths = depth_range(depth)
        self._depth = depth

    def action_masks(self) -> Flags:
        """Which actions are legal. Maskable learners look for this name."""
        return self._episodes.masks().view(np.bool_)

    def _begin(
        self, seeds: dict[int, int | None], options: dict[str, Any], random: np.random.Generator
    ) -> tuple[Observation, Info]:
        for key in options:
            _check_choice("an option", key, "depth", "board")
        depths, board = depth_range(options.get("depth", self.depth)), options.get("board")
        if self._needs_depth and depths is None and board is None:
            raise ValueError(f"on over {_MOST_CELLS_PROVED} cells, a true distance needs a depth")
        for index, seed in seeds.items():
            if seed is not None:
                seeds[index] = natural("seed", seed, end=1 << 128) % SEEDS
            elif not self._episodes.has_begun:
                seeds[index] = int(random.integers(SEEDS))
        return self._episodes.reset(list(seeds.items()), depths, board)

    def _frames(self) -> list[Any]:
        return self._episodes.pictures() if self.render_mode == "ansi" else self._episodes.images()

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_episodes": self._episodes.save()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self._episodes = Episodes(Query(*self._query), *self._options)
        self._episodes.restore(state["_episodes"])
        self.depth = self._depth

    def __deepcopy__(self, memo: dict[int, Any]) -> Any:
        other = memo[id(self)] = object.__new__(type(self))
        memo[id(self._episodes)] = self._episodes.copy()
        other.__dict__.update(copy.deepcopy(self.__dict__, memo))
        return other

    def __copy__(self) -> Any:
        """A copy that shared the game would move in the original's."""
        return copy.deepcopy(self)


class SlideEnv(_Puzzles, gymnasium.Env[Observation, np.int64]):
    """An observation is the board's rows, with 0 for the blank. An episode ends on the goal, or `to`.

    `depth` is each first board's distance from the goal, and any without it. `actions` says whose
    motion an action names. Each step's `reward` is -1, or with "distance" it is 1 if the step leads
    nearer. An illegal action changes nothing, and gets -1.
    """

    metadata = _METADATA

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Deals the board of `new SIZE SEED`. `options` may hold another `depth`, or a `board`."""
        first = self._begin({0: seed}, options or {}, self.np_random)
        super().reset(seed=None if seed is None else int(seed))
        return first

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        return self._episodes.step(action)

    def render(self) -> Any:
        return self._frames()[0] if self.render_mode else None


class SlideVectorEnv(_Puzzles, VectorEnv[Observation, Any, Any]):
    """`num_envs` of `SlideEnv`, which takes the `options`. One that ends is reset on its next step."""

    metadata = _METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self, num_envs: int = 1, max_episode_steps: int | None = None, **options: Any
    ) -> None:
        self.num_envs = self._count = natural("num_envs", num_envs, 1, 1 << 24)
        if max_episode_steps is not None:
            self._most_steps = natural("max_episode_steps", max_episode_steps, 1)
        super().__init__(**options)
        spaces = self.observation_space, self.action_space
        self.single_observation_space, self.single_action_space = spaces
        self.observation_space, self.action_space = (batch_space(it, num_envs) for it in spaces)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, Info]:
        """Game `i` takes `seed + i`, or `seed[i]`. `options` may also hold a `reset_mask`."""
        options = dict(options or {})
        mask = options.pop("reset_mask", [True] * self.num_envs)
        if seed is None or isinstance(seed, int | np.integer):
            seeds = [None if seed is None else int(seed) + it for it in range(self.num_envs)]
        else:
            seeds = list(seed)
        if not len(seeds) == len(mask) == self.num_envs:
            raise ValueError(
                f"seeds and a reset_mask need {self.num_envs} items, one for each game"
            )
        chosen = {index: seed for index, seed in enumerate(seeds) if mask[index]}
        first = self._begin(chosen, options, self.np_random)
        super().reset(seed=None if seeds[0] is None else int(seeds[0]))
        return first

    def step(self, actions: Any) -> tuple[Observation, NDArray[np.float64], Flags, Flags, Info]:
        actions = np.asarray(actions)
        if actions.ndim != 1 or actions.dtype.kind not in "iu":
            raise ValueError(f"the actions are {self.num_envs} whole numbers, one for each game")
        return self._episodes.step_all(actions.astype(np.int64))

    def render(self) -> tuple[Any, ...] | None:
        return tuple(self._frames()) if self.render_mode else None


def _check_choice(name: str, value: object, *choices: object) -> None:
    if value not in choices:
        raise ValueError(f"{name} is {' or '.join(map(repr, choices))}, not {value!r}")


gymnasium.register("Slide-v0", "slide.gym:SlideEnv", vector_entry_point="slide.gym:SlideVectorEnv")
