"""Eight floats that numba treats as one number, so that one pass over a walk tries eight parameter settings.

Lanes take + - * /, comparisons, `min`, `max`, `abs`, `math.exp` and `math.log`, and mix with plain numbers.
Each lane takes its own side of a condition, so `where` stands in for `if`. The same code also runs on plain floats.
"""

import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typeconv import Conversion
from numba.extending import intrinsic, lower_builtin, lower_cast, models, register_model, type_callable

LANES = 8
_FLOATS = ir.VectorType(ir.DoubleType(), LANES)
_INTEGERS = ir.VectorType(ir.IntType(64), LANES)


class LanesType(types.Type):
    def can_convert_from(self, context: Any, other: Any) -> Any:
        return Conversion.safe if isinstance(other, types.Number) else None

    def unify(self, context: Any, other: Any) -> Any:
        return self if isinstance(other, types.Number) else None


class MaskType(types.Type):
    """Eight truth values."""


class RowsType(types.Type):
    """An array of lanes, without bounds."""


lanes, mask, rows = LanesType("lanes"), MaskType("mask"), RowsType("rows")
for _type, _native in (
    (LanesType, _FLOATS),
    (MaskType, ir.VectorType(ir.IntType(1), LANES)),
    (RowsType, _FLOATS.as_pointer()),
):
    register_model(_type)(lambda manager, kind, native=_native: models.PrimitiveModel(manager, kind, native))


def aligned_rows(count: int) -> np.ndarray:
    """Zeros by row and lane, with each row on one cache line."""
    raw = np.zeros((count + 1) * LANES)
    skip = -raw.ctypes.data % (8 * LANES) // 8
    return raw[skip : skip + count * LANES].reshape(count, LANES)


@intrinsic
def as_rows(_: Any, array: Any) -> Any:
    """A contiguous float array as rows of lanes."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(array)(context, builder, arguments[0]).data
        return builder.bitcast(data, _FLOATS.as_pointer())

    return rows(array), build


@intrinsic(prefer_literal=True)
def local_rows(_: Any, count: Any) -> Any:
    """A constant number of unset rows, which the compiler can keep in registers."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        block = cgutils.alloca_once(builder, ir.ArrayType(_FLOATS, count.literal_value))
        return builder.bitcast(block, _FLOATS.as_pointer())

    return rows(count), build


def where(condition: Any, if_true: Any, if_false: Any) -> Any:
    return if_true if condition else if_false


def any_lane(condition: Any) -> bool:
    return bool(condition)


def lowest_lane(value: Any) -> float:
    return float(value)


def sum_of_lanes(value: Any) -> float:
    return float(value)


def _define(function: Any, result: Any, *parameters: Any, build: Callable[..., Any]) -> None:
    """Teach numba one form of a function. A plain number may stand for lanes, if some argument is lanes."""
    ours = {lanes, mask, rows}

    def fits(*given: Any) -> Any:
        if len(given) != len(parameters) or bool(ours & set(given)) != bool(ours & set(parameters)):
            return None
        for wanted, kind in zip(parameters, given, strict=True):
            if kind != wanted and (kind in ours or wanted in (mask, rows)):
                return None
            if kind not in ours and not isinstance(kind, types.Number | types.Boolean):
                return None
        return result(*parameters)

    typers = {1: lambda a: fits(a), 2: lambda a, b: fits(a, b), 3: lambda a, b, c: fits(a, b, c)}
    type_callable(function)(lambda context: typers[len(parameters)])
    lower_builtin(function, *parameters)(lambda context, builder, _, arguments: build(builder, *arguments))


@lower_cast(types.Number, LanesType)
def _spread(context: Any, builder: Any, source: Any, target: Any, value: Any) -> Any:
    number = context.cast(builder, value, source, types.float64)
    first = builder.insert_element(_constant(0), number, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)([0] * LANES))


def _constant(value: float) -> Any:
    return _FLOATS([float(value)] * LANES)


def _call(builder: Any, name: str, *arguments: Any, result: Any = _FLOATS) -> Any:
    signature = ir.FunctionType(result, [_FLOATS] * len(arguments))
    return builder.call(
        cgutils.get_or_insert_function(builder.module, signature, f"llvm.{name}.v{LANES}f64"), arguments
    )


def _max(builder: Any, a: Any, b: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", b, a), b, a)


def _min(builder: Any, a: Any, b: Any) -> Any:
    return builder.select(builder.fcmp_ordered("<", b, a), b, a)


def _exp(builder: Any, x: Any) -> Any:
    """e^x = 2^n e^r with |r| <= ln(2)/2, good to 3e-14. The C library's would take the lanes one at a time."""
    x = _min(builder, _max(builder, x, _constant(-700)), _constant(700))
    rounder = _constant(1.5 * 2**52)  # adding it leaves the nearest integer in the lowest bits
    shifted = _call(builder, "fmuladd", x, _constant(1 / math.log(2)), rounder)
    r = _call(builder, "fmuladd", builder.fsub(shifted, rounder), _constant(-math.log(2)), x)
    # The polynomial that meets e^r at Chebyshev's points needs two terms fewer than Taylor's.
    nearest = np.polynomial.Chebyshev.interpolate(np.exp, 9, np.log([0.5, 2]) / 2)
    terms = [_constant(term) for term in nearest.convert(kind=np.polynomial.Polynomial).coef.astype(float)]
    # In pairs, so that fewer steps wait for one another.
    *pairs, series = (
        _call(builder, "fmuladd", odd, r, even) for even, odd in zip(terms[::2], terms[1::2], strict=True)
    )
    square = builder.fmul(r, r)
    for pair in reversed(pairs):
        series = _call(builder, "fmuladd", series, square, pair)
    exponent = builder.shl(builder.bitcast(shifted, _INTEGERS), _INTEGERS([52] * LANES))
    return builder.bitcast(builder.add(builder.bitcast(series, _INTEGERS), exponent), _FLOATS)


def _sum(builder: Any, x: Any) -> Any:
    for shift in (4, 2, 1):
        rotated = ir.VectorType(ir.IntType(32), LANES)([(lane + shift) % LANES for lane in range(LANES)])
        x = builder.fadd(x, builder.shuffle_vector(x, x, rotated))
    return builder.extract_element(x, ir.IntType(32)(0))


def _store(builder: Any, array: Any, index: Any, value: Any) -> Any:
    builder.store(value, builder.gep(array, [index]), align=8)
    return cgutils.voidptr_t(None)


for _name, _instruction in (("add", "fadd"), ("sub", "fsub"), ("mul", "fmul"), ("truediv", "fdiv")):
    for _operator in (getattr(operator, _name), getattr(operator, f"i{_name}")):
        _define(
            _operator,
            lanes,
            lanes,
            lanes,
            build=lambda b, x, y, op=_instruction: getattr(b, op)(x, y, flags=["contract"]),
        )
for _operator, _sign in ((operator.lt, "<"), (operator.le, "<="), (operator.gt, ">"), (operator.ge, ">=")):
    _define(_operator, mask, lanes, lanes, build=lambda b, x, y, sign=_sign: b.fcmp_ordered(sign, x, y))
_define(operator.and_, mask, mask, mask, build=ir.IRBuilder.and_)
_define(operator.or_, mask, mask, mask, build=ir.IRBuilder.or_)
_define(operator.invert, mask, mask, build=ir.IRBuilder.not_)
_define(operator.neg, lanes, lanes, build=ir.IRBuilder.fneg)
_define(max, lanes, lanes, lanes, build=_max)
_define(min, lanes, lanes, lanes, build=_min)
_define(abs, lanes, lanes, build=lambda b, x: _call(b, "fabs", x))
_define(math.exp, lanes, lanes, build=_exp)
_define(math.log, lanes, lanes, build=lambda b, x: _call(b, "log", x))
_define(
    operator.getitem, lanes, rows, types.intp, build=lambda b, array, i: b.load(b.gep(array, [i]), align=8)
)
_define(operator.setitem, types.none, rows, types.intp, lanes, build=_store)
_define(where, lanes, mask, lanes, lanes, build=ir.IRBuilder.select)
_define(where, types.float64, types.boolean, types.float64, types.float64, build=ir.IRBuilder.select)
_define(
    any_lane,
    types.boolean,
    mask,
    build=lambda b, x: b.icmp_unsigned("!=", b.bitcast(x, ir.IntType(LANES)), ir.IntType(LANES)(0)),
)
_define(any_lane, types.boolean, types.boolean, build=lambda b, x: x)
_define(sum_of_lanes, types.float64, lanes, build=_sum)
_define(
    lowest_lane,
    types.float64,
    lanes,
    build=lambda b, x: _call(b, "vector.reduce.fmin", x, result=ir.DoubleType()),
)
