"""Values that are computed from others when first needed, and then kept.

A step is a class or function whose parameters are annotated with the steps or given values that it
needs. So its signature shows all that it depends on, and when a given value changes, only what
depends on it is computed again.
"""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, NamedTuple, TypeVar

from mamba_py.deadline import check_deadline

_Value = TypeVar("_Value")
_Step = TypeVar("_Step", bound=Callable[..., Any])


class _Computed(NamedTuple):
    inputs: tuple[Any, ...]
    value: Any


class Workspace:
    """`given` has the values that no step computes, by their type."""

    def __init__(self, given: Mapping[Any, Any]) -> None:
        self._given = given
        self._values = dict(given)
        self._computed: dict[Callable[..., Any], _Computed] = {}

    def __getitem__(self, step: Callable[..., _Value]) -> _Value:
        if step not in self._values:
            inputs = tuple(self[needed] for needed in inputs_of(step))
            earlier = self._computed.get(step)
            if earlier is None or not all(map(_are_equal, earlier.inputs, inputs)):
                check_deadline()
                self._computed[step] = _Computed(inputs, step(*inputs))
            self._values[step] = self._computed[step].value
        value: _Value = self._values[step]
        return value

    def dependants(self, of: Callable[..., Any]) -> Callable[[Callable[..., Any]], bool]:
        """A test of whether a step needs this one, directly or not."""

        @cache
        def depends(step: Callable[..., Any]) -> bool:
            return step is of or (step not in self._given and any(map(depends, inputs_of(step))))

        return depends

    def replacing(self, given: Mapping[Any, Any]) -> "Workspace":
        """Another workspace, which reuses each value whose inputs come out equal."""
        other = Workspace({**self._given, **given})
        other._computed = dict(self._computed)
        return other


def _are_equal(earlier: object, present: object) -> bool:
    """Columns are compared by identity. Comparing their content would cost what it saves."""
    return earlier is present or (not isinstance(earlier, tuple | list) and earlier == present)


def needing(*inputs: Any) -> Callable[[_Step], _Step]:
    """Name the inputs of a step whose annotations cannot, since an input is a function."""

    def name_them(step: _Step) -> _Step:
        step.__annotations__ = {f"input {at}": needed for at, needed in enumerate(inputs)}
        return step

    return name_them


def inputs_of(step: Callable[..., Any]) -> tuple[Any, ...]:
    function = step.__init__ if isinstance(step, type) else step  # type: ignore[misc]
    return tuple(kind for name, kind in function.__annotations__.items() if name != "return")
