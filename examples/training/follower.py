"""Trains a small follower by imitation, and makes it a simulated player. See docs/reference/training.md."""

import argparse
import pickle
from functools import cache
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray
from sklearn.neural_network import MLPClassifier

from give.env import demonstrations
from give.players import PolicyPlayer

MODEL = Path("follower.pickle")
ACTIONS, WORDS = 10, 512


def features(observation: dict[str, Any]) -> NDArray[np.float32]:
    """Encode the instruction, the actions since it came, the buttons within reach, and the way ahead."""
    words, actions = observation["instruction"], observation["actions"]
    bag = np.bincount(words[words > 0] % WORDS, minlength=WORDS)
    counts = np.eye(8)[np.bincount(actions, minlength=ACTIONS + 1)[1:5].clip(max=7)]
    near = observation["objects"][:4]
    buttons = np.hstack([np.eye(8)[near[:, 0].clip(max=7)], np.eye(7)[near[:, 1]], np.eye(10)[near[:, 2]]])
    is_blocked = observation["floor"][0, 4] >> 1 & 1
    return np.hstack([bag, counts.ravel(), (buttons * near[:, 7:]).ravel(), is_blocked]).astype(np.float32)


def new_model() -> MLPClassifier:
    return MLPClassifier((128,), batch_size=128, max_iter=30, learning_rate_init=0.002, random_state=0)


def train(episodes: int) -> MLPClassifier:
    env = gymnasium.make("give/Hunt-v0", guide="stepwise", level=2, split="train")
    steps = [step for episode in demonstrations(env, episodes) for step in episode]
    print(f"Learning from {len(steps):,} steps of {episodes:,} games")
    return new_model().fit([features(step.observation) for step in steps], [step.action for step in steps])


class Trained(PolicyPlayer):
    """Plays with the model that this script has saved in the current folder."""

    max_steps = 400

    @staticmethod
    @cache
    def model() -> Any:
        return pickle.loads(MODEL.read_bytes())

    def act(self, observation: dict[str, Any], info: dict[str, Any]) -> int:
        chances = self.model().predict_proba([features(observation)])[0]
        return int(self.random.choices(self.model().classes_, chances**4)[0])


class Untrained(Trained):
    """Plays with the same network, as it is before it has learnt anything."""

    @staticmethod
    @cache
    def model() -> Any:
        blank = features(gymnasium.make("give/Hunt-v0").reset(seed=0)[0]) * 0
        return new_model().set_params(batch_size=1).partial_fit([blank], [0], classes=range(ACTIONS))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train a follower by imitation.")
    parser.add_argument(
        "--episodes", type=int, default=1_000, help="how many of the expert's games to learn from"
    )
    MODEL.write_bytes(pickle.dumps(train(parser.parse_args().episodes)))
    print(f"Saved {MODEL}")
