import numpy as np
import pytest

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
