"""Frozen dataclasses that cost nothing to define.

`dataclass` compiles six methods for each class. For those that a plain fit loads, that took longer
than reading and fitting 10,000 rows.
"""

from dataclasses import MISSING, FrozenInstanceError, dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

_T = TypeVar("_T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def record(cls: type[_T]) -> type[_T]:
    """As `dataclass(frozen=True)`. A class that has its own `__eq__` keeps that, and its hash."""
    # Without one, `dataclass` would work out a docstring, slowly.
    cls.__doc__ = cls.__doc__ or cls.__name__
    own = fields(dataclass(cls, init=False, repr=False, eq=False))  # type: ignore[arg-type]
    names = {f.name for f in own}
    by_place = [f.name for f in own if not f.kw_only]
    defaults = {f.name: f.default for f in own if f.default is not MISSING}
    factories = {f.name: f.default_factory for f in own if f.default_factory is not MISSING}
    compared = attrgetter("__class__", *(f.name for f in own if f.compare))
    check = getattr(cls, "__post_init__", None)

    def __init__(self: Any, /, *placed: object, **named: object) -> None:
        values = self.__dict__
        values.update(defaults)
        values.update(zip(by_place, placed, strict=False))
        values.update(named)
        for name, make in factories.items():
            if name not in values:
                values[name] = make()
        is_twice = named and not named.keys().isdisjoint(by_place[: len(placed)])
        if values.keys() != names or len(placed) > len(by_place) or is_twice:
            raise TypeError(f"{cls.__name__} takes {', '.join(f.name for f in own)}, once each")
        if check:
            check(self)

    def __repr__(self: Any) -> str:
        return f"{cls.__name__}({', '.join(f'{f.name}={vars(self)[f.name]!r}' for f in own)})"

    def __eq__(self: Any, other: object) -> bool:
        return compared(self) == compared(other) if type(other) is type(self) else NotImplemented

    def __hash__(self: Any) -> int:
        return hash(compared(self))

    def refuse(self: Any, name: str, *_: object) -> None:
        raise FrozenInstanceError(f"cannot change {name!r}")

    methods: dict[str, object] = {"__init__": __init__, "__repr__": __repr__}
    if "__eq__" not in vars(cls):
        methods |= {"__eq__": __eq__, "__hash__": __hash__}
    for name, method in {**methods, "__setattr__": refuse, "__delattr__": refuse}.items():
        setattr(cls, name, method)
    return cls
