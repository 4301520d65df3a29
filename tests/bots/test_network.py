import numpy as np
import pytest

from scripts import train_bots
from tilerummy.bots.expert.features.rows import FEATURE_NAMES
from tilerummy.bots.expert.network import ValueNetwork

NETWORK = ValueNetwork(
    ("a", "b"), [np.float32([[1, -1], [2, 0], [0, 1]]), np.eye(3, 2, dtype="f4")]
)


def test_a_saved_network_predicts_a_chance_and_a_lead(tmp_path):
    NETWORK.save(tmp_path / "weights.npz")
    network = ValueNetwork.load(tmp_path / "weights.npz", ("a", "b"))
    rows = np.float32([[-2, 1], [3, 0]])  # The hidden layer has (0, 3), and (3, 0) for (3, -2).
    assert network.predict(rows) == pytest.approx(np.array([[0.5, 3], [1 / (1 + np.exp(-3)), 0]]))


@pytest.mark.parametrize(
    ("features", "message"),
    [
        (("b", "a"), "input 0 is a there, but b here"),
        (("a", "b", "c"), "input 2 is nothing there, but c here"),
        (("a",), "input 1 is b there, but nothing here"),
    ],
)
def test_weights_for_other_features_are_refused(tmp_path, features, message):
    NETWORK.save(tmp_path / "weights.npz")
    with pytest.raises(ValueError, match=f"{message}.*train_bots"):
        ValueNetwork.load(tmp_path / "weights.npz", features)


def test_weights_without_names_are_refused(tmp_path):
    np.savez(tmp_path / "weights.npz", *NETWORK.layers)
    with pytest.raises(ValueError, match="input 0 is nothing there"):
        ValueNetwork.load(tmp_path / "weights.npz", ("a", "b"))


@pytest.mark.parametrize(("preset", "discards"), [("greek", True), ("classic", False)])
def test_training_is_repeatable(tmp_path, monkeypatch, preset, discards):
    monkeypatch.setattr(train_bots, "BATCH_ROUNDS", 2)
    fits = []
    for seed in 0, 0, 1:
        train_bots.main(preset, batches=2, seed=seed, out=tmp_path / "weights.npz")
        fits.append(ValueNetwork.load(tmp_path / "weights.npz", FEATURE_NAMES[discards]).layers[0])
    assert (fits[0] == fits[1]).all() and (fits[0] != fits[2]).any()


def test_a_target_mixes_later_values_with_the_outcome_unless_the_learner_explored():
    network = ValueNetwork(("a",), [np.float32([[0, 1], [0, 0]])])  # Its lead is the feature.
    rows, outcome = np.float32([[1], [2], [4], [8], [16]]), np.float32([[1, 32]] * 5)
    explored, skipped, last = np.eye(5, dtype=bool)[[1, 3, 4]]
    targets = train_bots.Batch(rows, rows, explored, skipped, last, outcome).targets(network, 0.5)
    assert targets[:, 1].tolist() == [2, (4 + 24) / 2, 24, (16 + 32) / 2, 32]
