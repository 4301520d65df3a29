"""Fitting a value network by self-play. `scripts/train_bots.py` runs this, and no game needs it.

`learner` plays and takes notes, `rounds` has learners play a batch of rounds, and `forks` replays
some of their choices the other way. `targets` says what the network should have predicted, and
`fitting` moves it there. `calibrating` comes last, and makes the finished network's chances true.
"""
