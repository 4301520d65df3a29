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
    assert network.values(rows)[0] == pytest.approx(0.5 + 3 * 50 / 150)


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
def test_training_writes_weights_that_it_can_go_on_from(tmp_path, monkeypatch, preset, discards):
    monkeypatch.setattr(train_bots, "BATCH_ROUNDS", 4)
    monkeypatch.setattr(train_bots, "STEP_ROWS", 8)
    paths = tmp_path / "first.npz", tmp_path / "second.npz"
    train_bots.main(preset, batches=1, out=paths[0])
    train_bots.main(preset, batches=1, start=paths[0], out=paths[1])
    first, second = (ValueNetwork.load(path, FEATURE_NAMES[discards]) for path in paths)
    assert 0 < abs(first.layers[0] - second.layers[0]).max() < 0.5
