from dataclasses import dataclass
from typing import NewType

from mamba_py.matching.workspace import Workspace

Text = NewType("Text", str)
calls = []


@dataclass(init=False)
class Length:
    value: int

    def __init__(self, text: Text) -> None:
        self.value = len(text)


def doubled(length: Length) -> int:
    calls.append(length.value)
    return 2 * length.value


def test_a_value_is_computed_again_only_if_its_inputs_come_out_different():
    first = Workspace({Text: "oak"})
    assert (first[doubled], first[doubled], calls) == (6, 6, [3])
    assert (first.replacing({Text: "elm"})[doubled], calls) == (6, [3])
    assert (first.replacing({Text: "pine"})[doubled], first[doubled], calls) == (8, 6, [3, 4])
