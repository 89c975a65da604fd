"""The Gymnasium environment of the installed wheel."""

import unittest
import warnings
from unittest import mock

import gymnasium
from gymnasium.utils.env_checker import check_env
from slide import Slide, SlideError
from slide.gym import ACTIONS, SlideEnv

NEAR = [[1, 2, 3], [4, 5, 6], [0, 7, 8]]
LEFT, RIGHT, UP, DOWN = range(4)


class Environment(unittest.TestCase):
    def make(self, **options: object) -> SlideEnv:
        env = gymnasium.make("slide.gym:Slide-v0", **options)
        self.addCleanup(env.close)
        return env.unwrapped

    def test_check_env_has_no_complaint(self) -> None:
        for options in (
            {},
            {"size": (2, 3), "goal": "snail", "actions": "blank", "render_mode": "ansi"},
            {"size": 5, "depth": 12, "reward": "distance"},
            {"goal": [[0, 1], [2, 3]]},
        ):
            with self.subTest(options), warnings.catch_warnings():
                warnings.simplefilter("error")
                check_env(self.make(**options))

    def test_a_seed_deals_the_protocols_board_and_fixes_those_after_it(self) -> None:
        env = self.make(size=3, depth=6)
        self.assertEqual(env.reset(seed=7)[0].tolist(), [[1, 3, 6], [4, 2, 8], [7, 5, 0]])
        later = [env.reset()[0].tolist() for _ in range(3)]
        self.assertNotEqual(later[0], later[1])
        env.reset(seed=7)
        self.assertEqual([env.reset()[0].tolist() for _ in range(3)], later)

    def test_the_mask_and_the_board_are_the_engines(self) -> None:
        for actions, letters in ("tiles", ACTIONS), ("blank", "RLDU"):
            env, engine = self.make(size="3x4", actions=actions), self.enterContext(Slide())
            board, info = env.reset(seed=1)
            engine.send("new 3x4 1")
            env.action_space.seed(1)
            for _ in range(200):
                state = engine.send("state")
                self.assertEqual(board.tolist(), state["board"])
                self.assertEqual(
                    list(info["action_mask"]), [it in state["legal"] for it in letters]
                )
                action = env.action_space.sample()
                board, *_, info = env.step(action)
                engine.send(f"try move {letters[action]}")

    def test_rewards_and_the_end(self) -> None:
        for reward, expected in ("step", [-1] * 5), ("distance", [-1, -1, 1, 1, 1]):
            env = self.make(size=3, reward=reward)
            env.reset(options={"board": NEAR})
            steps = [env.step(action) for action in (RIGHT, DOWN, UP, LEFT, LEFT)]
            self.assertEqual([step[1] for step in steps], expected)
            self.assertEqual([step[2] for step in steps], [False] * 4 + [True])
        self.assertEqual([step[4]["distance"] for step in steps], [2, 3, 2, 1, 0])
        self.assertEqual(env.reset(options={"depth": 20})[1]["distance"], 20)

    def test_a_step_is_one_round_trip(self) -> None:
        env = self.make(size=3)
        env.reset(options={"board": NEAR})
        with mock.patch.object(Slide, "send", autospec=True, side_effect=Slide.send) as send:
            for action in (RIGHT, DOWN, UP):
                env.step(action)
        self.assertEqual(send.call_count, 3)

    def test_many_at_once(self) -> None:
        for mode in "sync", "async":
            envs = gymnasium.make_vec("Slide-v0", 2, vectorization_mode=mode, size=3, depth=1)
            self.addCleanup(envs.close)
            envs.reset(seed=1)
            self.assertEqual(envs.step([LEFT, UP])[4]["action_mask"].shape, (2, 4))

    def test_mistakes_are_named(self) -> None:
        env = self.make(size=3)
        for call, error, words in [
            (lambda: SlideEnv(actions="gap"), ValueError, "'gap'"),
            (lambda: env.step(-1), ValueError, "not -1"),
            (lambda: env.reset(options={"dept": 3}), ValueError, "'dept'"),
            (lambda: env.reset(options={"depth": 99}), SlideError, "limit"),
            (lambda: env.reset(options={"board": [[1, 2], [0, 3]]}), SlideError, "bad-board"),
            (lambda: env.reset(options={"board": "213456780"}), ValueError, "no moves"),
            (lambda: self.make(size=5, reward="distance").reset(), ValueError, "needs a depth"),
        ]:
            with self.assertRaisesRegex(error, words):
                call()
