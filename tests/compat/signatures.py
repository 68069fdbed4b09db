"""Usage: signatures.py describe | check RECORD

Prints what the importable permkit package promises, or holds it to a release's record of that.
Each line of a record has a kind of promise, the public name that makes it, and the details:

    name    the name exists, and `from permkit import *` brings it unless it is a dunder
    call    the parameters of a function, or of a class's constructor
    base    a class that this one derives from
    fields  the attributes in which an instance keeps its constructor's arguments
    unpack  all that an instance unpacks into, in order

A later release may add names and optional parameters, and may relax a released parameter.
"""

import inspect
import pkgutil
import sys
from inspect import Parameter
from pathlib import Path

import permkit

BY_POSITION = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
BY_KEYWORD = (Parameter.POSITIONAL_OR_KEYWORD, Parameter.KEYWORD_ONLY)
VARIADIC = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


def parameters_of(value):
    return inspect.signature(value).parameters


def sample(cls):
    """An instance in which each argument is its own parameter's name."""
    return cls(*(p.name for p in parameters_of(cls).values() if p.kind in BY_POSITION))


def promises(name):
    value = getattr(permkit, name)
    yield "name", ""
    if callable(value):
        bare = [p.replace(annotation=p.empty) for p in parameters_of(value).values()]
        yield "call", str(inspect.Signature(bare))
    if inspect.isclass(value):
        for base in value.__bases__:
            yield "base", f"{base.__module__}.{base.__qualname__}"
        instance = sample(value)
        yield "fields", " ".join(p for p in parameters_of(value) if getattr(instance, p, None) == p)
        if isinstance(instance, tuple):
            yield "unpack", " ".join(instance)


def name_faults(name, _value, _details):
    if not name.startswith("__") and name not in permkit.__all__:
        yield "is not in __all__"


def call_faults(_name, value, details):
    released = parameters_of(eval(f"lambda {details[1:-1]}: None"))
    current = parameters_of(value)
    positions = [p.name for p in current.values() if p.kind in BY_POSITION]
    for position, old in enumerate(released.values()):
        new = current.get(old.name)
        if new is None:
            yield f"has lost the parameter {old.name}"
        elif old.kind in BY_POSITION and positions[position : position + 1] != [old.name]:
            yield f"no longer takes {old.name} as argument {position + 1}"
        elif old.kind in BY_KEYWORD and new.kind not in BY_KEYWORD:
            yield f"no longer takes {old.name} as a keyword"
        elif old.default is not old.empty and new.default is new.empty:
            yield f"now requires {old.name}"
        elif old.default is not old.empty and repr(new.default) != repr(old.default):
            yield f"has changed the default of {old.name} from {old.default!r} to {new.default!r}"
    for new in current.values():
        if new.name not in released and new.default is new.empty and new.kind not in VARIADIC:
            yield f"requires the new parameter {new.name}"


def base_faults(_name, value, details):
    if not issubclass(value, pkgutil.resolve_name(details)):
        yield f"no longer derives from {details}"


def field_faults(_name, value, details):
    for field in details.split():
        if getattr(sample(value), field, None) != field:
            yield f"has lost the field {field}"


def unpack_faults(_name, value, details):
    if list(sample(value)) != details.split():
        yield f"no longer unpacks into just {details}"


FAULTS = {
    "name": name_faults,
    "call": call_faults,
    "base": base_faults,
    "fields": field_faults,
    "unpack": unpack_faults,
}


def faults(record):
    for line in record.read_text().splitlines():
        kind, name, *details = line.split(maxsplit=2)
        if hasattr(permkit, name):
            for fault in FAULTS[kind](name, getattr(permkit, name), "".join(details)):
                yield f"permkit.{name} {fault}"
        elif kind == "name":
            yield f"permkit.{name} is gone"


def main():
    match sys.argv[1:]:
        case ["describe"]:
            for name in sorted([*permkit.__all__, "__version__"]):
                for kind, details in promises(name):
                    print(f"{kind} {name} {details}".rstrip())
        case ["check", record]:
            sys.exit("\n".join(faults(Path(record))) or None)
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    main()
