"""A neural network with one small hidden layer, which rates a game for two."""

from collections.abc import Sequence
from operator import mul
from typing import NamedTuple, Self


class Network(NamedTuple):
    neurons: Sequence[Sequence[float]]  # each has a weight for every feature
    output: Sequence[float]  # a weight for every neuron

    @classmethod
    def read(cls, text: str) -> Self:
        """Read a column for each neuron: a line for each feature, and the output's last."""
        *rows, output = ([*map(float, line.split())] for line in text.splitlines())
        return cls(list(zip(*rows, strict=True)), output)

    def activations(self, features: Sequence[float]) -> list[float]:
        return [max(sum(map(mul, neuron, features)), 0.0) for neuron in self.neurons]

    def gain(self, features: Sequence[float]) -> float:
        """Estimate how many more cards than the rival we will win from here on."""
        total: float = sum(map(mul, self.output, self.activations(features)))
        return total
