"""Short vectors of singles, kept in registers, so that a kernel can state an equation whole.

They add, subtract, multiply and divide, with each other and with numbers, and only inside kernels.
"""

import math
import operator
from collections.abc import Callable
from functools import reduce
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

Vector = Any

MOST_LANES = 16
FUSED = ("contract",)


class VectorType(types.Type):
    """Held in parts whose length is a power of two: LLVM takes any other length apart."""

    def __init__(self, size: int) -> None:
        self.size, self.lanes = size, math.gcd(size, MOST_LANES)
        super().__init__(f"vector({size})")

    @property
    def part(self) -> ir.VectorType:
        return ir.VectorType(ir.FloatType(), self.lanes)

    @property
    def parts(self) -> int:
        return self.size // self.lanes


@register_model(VectorType)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: VectorType) -> None:
        super().__init__(manager, kind, ir.ArrayType(kind.part, kind.parts))


def _parts(context: Any, builder: Any, value: Any, given: Any, wanted: VectorType) -> list[Any]:
    """A number stands for a vector that is full of it."""
    if given == wanted:
        return cgutils.unpack_tuple(builder, value)
    number = context.cast(builder, value, given, types.float32)
    first = builder.insert_element(wanted.part(None), number, cgutils.int32_t(0))
    return [_lanes(builder, first, [0] * wanted.lanes)] * wanted.parts


def _lanes(builder: Any, part: Any, lanes: Any) -> Any:
    return builder.shuffle_vector(
        part, part, ir.VectorType(cgutils.int32_t, len(lanes))(list(lanes))
    )


def _places(context: Any, builder: Any, array: Any, given: Any, kind: VectorType) -> list[Any]:
    data = context.make_array(given)(context, builder, array).data
    first = builder.bitcast(data, kind.part.as_pointer())
    return [builder.gep(first, [cgutils.int32_t(part)]) for part in range(kind.parts)]


def _is_row(array: Any) -> bool:
    return (array.dtype, array.ndim, array.layout) == (types.float32, 1, "C")


def _vector(_: Any, array: Any, size: Any) -> Any:
    """The first `size` numbers of a row."""
    if not isinstance(size, types.IntegerLiteral) or not _is_row(array):
        return None
    kind = VectorType(size.literal_value)

    def generate(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        places = _places(context, builder, arguments[0], array, kind)
        return cgutils.pack_array(builder, [builder.load(place, align=4) for place in places])

    return kind(array, size), generate


def _writer(*, adding: bool) -> Any:
    def write(_: Any, array: Any, kind: Any) -> Any:
        def generate(context: Any, builder: Any, _: Any, arguments: Any) -> None:
            places = _places(context, builder, arguments[0], array, kind)
            parts = cgutils.unpack_tuple(builder, arguments[1])
            for place, part in zip(places, parts, strict=True):
                if adding:
                    part = builder.fadd(builder.load(place, align=4), part, flags=FUSED)
                builder.store(part, place, align=4)

        return (types.void(array, kind), generate) if _is_row(array) else None

    return intrinsic(write)


def _total(_: Any, kind: Any) -> Any:
    def generate(_: Any, builder: Any, __: Any, arguments: Any) -> Any:
        parts = cgutils.unpack_tuple(builder, arguments[0])
        part = reduce(lambda one, other: builder.fadd(one, other, flags=FUSED), parts)
        while (half := part.type.count // 2) > 0:
            halves = (_lanes(builder, part, range(first, first + half)) for first in (0, half))
            part = builder.fadd(*halves)
        return builder.extract_element(part, cgutils.int32_t(0))

    return types.float32(kind), generate


def _lane_by_lane(function: Callable[..., Any], instruction: Callable[..., Any]) -> None:
    @type_callable(function)
    def typed(_: Any) -> Any:
        def result(one: Any, other: Any) -> Any:
            kinds = {kind for kind in (one, other) if not isinstance(kind, types.Number)}
            return kinds.pop() if [type(kind) for kind in kinds] == [VectorType] else None

        return result

    @lower_builtin(function, VectorType, VectorType)
    @lower_builtin(function, VectorType, types.Number)
    @lower_builtin(function, types.Number, VectorType)
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        sides = (
            _parts(context, builder, value, given, signature.return_type)
            for value, given in zip(arguments, signature.args, strict=True)
        )
        parts = [instruction(builder, *pair, flags=FUSED) for pair in zip(*sides, strict=True)]
        return cgutils.pack_array(builder, parts)


_lane_by_lane(operator.add, ir.IRBuilder.fadd)
_lane_by_lane(operator.sub, ir.IRBuilder.fsub)
_lane_by_lane(operator.mul, ir.IRBuilder.fmul)
_lane_by_lane(operator.truediv, ir.IRBuilder.fdiv)

vector: Any = intrinsic(prefer_literal=True)(_vector)
store, add_to = _writer(adding=False), _writer(adding=True)
total: Any = intrinsic(_total)
