"""The Gymnasium environment of the installed wheel."""

import copy
import io
import itertools
import pickle
import subprocess
import unittest
import warnings

import gymnasium
import numpy as np
import slide
from gymnasium.utils.env_checker import check_env
from PIL import Image
from slide import Slide, SlideError
from slide.gym import ACTIONS, SlideEnv, SlideVectorEnv

NEAR = [[1, 2, 3], [4, 5, 6], [0, 7, 8]]
LEFT, RIGHT, UP, DOWN = range(4)


def through_pickle(value):
    return pickle.loads(pickle.dumps(value))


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
            {"size": 3, "depth": (4, 9), "to": "fringe", "render_mode": "rgb_array"},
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

    def test_a_copy_goes_its_own_way_from_the_middle_of_an_episode(self) -> None:
        actions = np.random.default_rng(1).integers(4, size=30)
        for size, clone in itertools.product((3, 4), (copy.copy, copy.deepcopy, through_pickle)):
            env = self.make(size=size, depth=(5, 9), reward="distance", to="1-3")
            env.reset(seed=1)
            env.step(LEFT)
            first, second = (
                [it.step(action) for action in actions] + [it.reset()] for it in (clone(env), env)
            )
            np.testing.assert_equal(first, second)

    def test_a_wrapped_environment_can_be_copied_too(self) -> None:
        env = gymnasium.make("Slide-v0", size=3, max_episode_steps=2)
        env.reset(seed=1)
        env.step(LEFT)
        np.testing.assert_equal(through_pickle(env).step(UP), copy.deepcopy(env).step(UP))

    def test_the_depths_can_change_between_episodes(self) -> None:
        env = self.make(size=3, depth=(2, 4), reward="distance")
        self.assertEqual({env.reset(seed=it)[1]["distance"] for it in range(50)}, {2, 3, 4})
        env.depth = range(20, 22)
        self.assertEqual({env.reset()[1]["distance"] for _ in range(50)}, {20, 21})

    def test_a_target_ends_the_episode_and_has_its_own_distance(self) -> None:
        for size in 3, 4:
            env = self.make(size=size, to=[1, 2], reward="distance", depth=12)
            for seed in range(10):
                (board, info), solved = env.reset(seed=seed), False
                self.assertEqual(info["distance"], slide.solve(board, to="1-2").steps)
                for left in reversed(range(info["distance"])):
                    self.assertFalse(solved)
                    action = slide.best_moves([board], to="1-2")[0].argmax()
                    board, reward, solved, _, info = env.step(action)
                    self.assertEqual((reward, info["distance"]), (1, left))
                self.assertEqual((solved, board[0, :2].tolist()), (True, [1, 2]))

    def test_a_refused_reset_changes_nothing(self) -> None:
        env = self.make(size=3, depth=8, reward="distance")
        env.reset(seed=1)
        untouched = copy.deepcopy(env)
        for options in {"depth": 99}, {"board": "213456780"}, {"board": "1203"}, {"dept": 1}:
            with self.assertRaises((SlideError, ValueError)):
                env.reset(seed=2, options=options)
        first, second = (
            [it.step(UP), it.reset(), it.np_random.random()] for it in (env, untouched)
        )
        np.testing.assert_equal(first, second)

    def test_a_board_with_another_goal_is_refused(self) -> None:
        board = slide.Board("1 2 0/3 4 5/6 7 8", goal="first")
        with self.assertRaisesRegex(ValueError, "not the environment's"):
            self.make(size=3).reset(options={"board": board})
        env = self.make(size=3, goal="first", reward="distance")
        for given in board, board.tolist():
            self.assertEqual(env.reset(options={"board": given})[1]["distance"], 2)

    def test_the_pixels_are_those_of_the_command(self) -> None:
        env = self.make(size=(3, 4), render_mode="rgb_array")
        board = slide.Board(env.reset(seed=1)[0])
        command = [slide.find_program(), "render", "--format=png"]
        png = subprocess.check_output(command, input=str(board).encode())
        np.testing.assert_array_equal(env.render(), Image.open(io.BytesIO(png)))

    def test_the_vector_environment_has_the_episodes_of_single_ones(self) -> None:
        for options in (
            {"size": 2, "actions": "blank"},
            {"size": 3, "depth": (1, 4), "reward": "distance", "max_episode_steps": 7},
            {"size": 4, "depth": (1, 3), "reward": "distance", "max_episode_steps": 5},
            {"size": (2, 5), "to": "1", "goal": "snail", "max_episode_steps": 20},
        ):
            native = gymnasium.make_vec("slide.gym:Slide-v0", 5, **options)
            singles = gymnasium.make_vec("Slide-v0", 5, vectorization_mode="sync", **options)
            self.assertIsInstance(native, SlideVectorEnv)
            self.assertEqual(native.observation_space, singles.observation_space)
            np.testing.assert_equal(native.reset(seed=3), singles.reset(seed=3))
            ends = 0
            for number, actions in enumerate(np.random.default_rng(1).integers(4, size=(100, 5))):
                native = through_pickle(native) if number % 9 == 0 else native
                step = native.step(actions)
                np.testing.assert_equal(step, singles.step(actions))
                ends += step[2].sum()
            self.assertGreater(ends, 0)

    def test_environments_in_other_processes(self) -> None:
        envs = gymnasium.make_vec("Slide-v0", 2, vectorization_mode="async", size=3, depth=1)
        self.addCleanup(envs.close)
        envs.reset(seed=1)
        self.assertEqual(envs.step([LEFT, UP])[4]["action_mask"].shape, (2, 4))

    def test_a_bad_action_among_many_is_named_and_moves_nothing(self) -> None:
        envs = SlideVectorEnv(3, size=3, render_mode="ansi")
        envs.reset(seed=1)
        before = envs.render()
        for actions, words in [([0, 4, 1], "index 1"), ([0, 1], "3 games"), ([0.5] * 3, "whole")]:
            with self.assertRaisesRegex(ValueError, words):
                envs.step(actions)
        self.assertEqual(envs.render(), before)

    def test_mistakes_are_named(self) -> None:
        env = self.make(size=3)
        env.reset()
        for call, error, words in [
            (lambda: SlideEnv(actions="gap"), ValueError, "'gap'"),
            (lambda: SlideEnv(size=3, depth=(5, 2)), ValueError, "lesser depth"),
            (lambda: SlideEnv(size=3, to="1-9"), SlideError, "lacks"),
            (lambda: SlideEnv(size=4, to="1", depth=1).reset(), ValueError, "already"),
            (lambda: SlideEnv().step(0), RuntimeError, "reset"),
            (lambda: env.step(-1), ValueError, "not -1"),
            (lambda: env.reset(options={"dept": 3}), ValueError, "'dept'"),
            (lambda: env.reset(options={"depth": 99}), SlideError, "limit"),
            (lambda: env.reset(options={"board": [[1, 2], [0, 3]]}), SlideError, "bad-board"),
            (lambda: env.reset(options={"board": "213456780"}), ValueError, "no moves"),
            (lambda: self.make(size=5, reward="distance").reset(), ValueError, "needs a depth"),
        ]:
            with self.assertRaisesRegex(error, words):
                call()
