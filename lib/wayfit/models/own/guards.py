"""Checks that are compiled into the user's functions, each knowing its line.

Compiled code has no traceback, wraps a negative index round in silence, and carries a NaN into the likelihood. So a
numba rewrite puts a check before each statement that could go wrong, in the functions that `guarded` has marked.
"""

from collections.abc import Callable
from copy import copy
from functools import cache
from types import FunctionType
from typing import Any, NamedTuple

import numba
import numpy as np
from llvmlite.ir import IRBuilder, Ret
from numba import types
from numba.core import cgutils, ir
from numba.core.ir_utils import get_definition, guard
from numba.core.rewrites import Rewrite, register_rewrite
from numba.extending import intrinsic

from wayfit.errors import InputError
from wayfit.models.moves import MOVE
from wayfit.models.own.mistakes import Place

OUTCOMES = ("choice", "door", "to", "cell", "rewarded")
NOT_A_NUMBER = (
    "Look for 0 / 0, the log or root of a number that is not positive, or values that grow without limit. "
    "The search tries each parameter at its bounds."
)

NUMPY_FAILED = (
    "NumPy could not do this. Look for arrays of unequal lengths, an array of indices that goes past the end, "
    "the maximum of an empty array, or a singular matrix."
)

# Set on each module that a model imports from beside it.
USERS_MODULE = "__beside_a_wayfit_model__"


class Mark(NamedTuple):
    role: str
    """value, learn or arrive: the hook that this function is, or is called from."""
    is_hook: bool
    called: dict[Any, Any]
    """The user's other functions that the hook calls, compiled."""


def guarded(hook: Callable[..., Any], role: str) -> Callable[..., Any]:
    """A copy of the function, which numba will compile with checks."""
    return _marked(hook, Mark(role, is_hook=True, called={}))


def _marked(function: Any, mark: Mark) -> Any:
    twin: Any = FunctionType(
        function.__code__,
        function.__globals__,
        function.__name__,
        function.__defaults__,
        function.__closure__,
    )
    twin.wayfit_mark = mark
    return twin


@register_rewrite("before-inference")
class _AddChecks(Rewrite):
    def __init__(self, state: Any) -> None:
        self.state = state
        self.done: list[Any] = []

    def match(self, function_ir: Any, block: Any, *_: Any) -> bool:
        self.function_ir, self.function, self.block = function_ir, function_ir.func_id.func, block
        return hasattr(self.function, "wayfit_mark") and not any(block is done for done in self.done)

    def apply(self) -> Any:
        statements, self.block = self.block.body, copy(self.block)
        self.block.body = []
        for statement in statements:
            place = Place(self.function.__code__.co_filename, statement.loc.line)
            checked = self._checked(statement, place)
            if self._may_fail_in_numpy(checked):
                self._call(_start_of_statement, statement.loc)
                self.block.append(checked)
                self._call(_end_of_statement(place.message(NUMPY_FAILED)), statement.loc)
            else:
                self.block.append(checked)
        self.done.append(self.block)
        self.state.typingctx.refresh()  # so that it knows the new checks
        return self.block

    def _checked(self, statement: Any, place: Place) -> Any:
        """Add the statement's checks to the block, and return what is to follow them."""
        mark, loc = self.function.wayfit_mark, statement.loc
        source = statement.value if isinstance(statement, ir.Assign) else None
        if isinstance(source, ir.Expr) and source.op == "getattr":
            defined = guard(get_definition, self.function_ir, source.value)
            owner = defined.value if isinstance(defined, ir.Global | ir.FreeVar) else None
            if hasattr(owner, USERS_MODULE) and hasattr(owner, source.attr):  # as in `helper.nudge(...)`
                source = statement.value = ir.Global(source.attr, getattr(owner, source.attr), loc)
                self.function_ir._definitions[statement.target.name] = [source]
        operation = source.op if isinstance(source, ir.Expr) else None
        if isinstance(statement, ir.SetAttr):
            raise place.mistake(
                f"`{statement.attr}` cannot be replaced. A model can change only the entries of `agent.memory` and "
                "`agent.notes`, as in `agent.memory[move.room] = 1` or `agent.memory[:] *= decay`."
            )
        if isinstance(statement, ir.Raise | ir.StaticRaise):
            return ir.StaticRaise(InputError, (place.message("The model stopped itself here."),), loc)
        if isinstance(statement, ir.Return) and mark.is_hook and mark.role == "value":
            return ir.Return(self._call(_finite_value(place), loc, statement.value), loc)
        if isinstance(statement, ir.SetItem | ir.StaticSetItem):
            self._check_index(statement, statement.target, place)
            self._call(_storable(place), loc, statement.target, statement.value)
        elif source is not None and operation in ("getitem", "static_getitem"):
            self._check_index(source, source.value, place)
        elif source is not None and operation == "getattr":
            self._call(_known_field(place, source.attr, mark.role), loc, source.value)
        elif isinstance(source, ir.Global | ir.FreeVar):
            if source.value is ir.UNDEFINED:
                raise place.mistake(
                    f"The name '{source.name}' is not defined. If it is a parameter, add it to the arguments."
                )
            called = getattr(source.value, "py_func", source.value)
            if isinstance(called, FunctionType) and (
                called.__globals__ is self.function.__globals__ or USERS_MODULE in called.__globals__
            ):
                if called not in mark.called:
                    twin = _marked(called, mark._replace(is_hook=False))
                    mark.called[called] = numba.njit(boundscheck=True, error_model="numpy")(twin)
                source.value = mark.called[called]
        return statement

    def _may_fail_in_numpy(self, statement: Any) -> bool:
        source = statement.value if isinstance(statement, ir.Assign) else None
        if not isinstance(source, ir.Expr):
            return isinstance(statement, ir.SetItem | ir.StaticSetItem)
        if source.op == "call":  # the user's own functions name their own lines
            called = getattr(guard(get_definition, self.function_ir, source.func), "value", None)
            return not hasattr(getattr(called, "py_func", None), "wayfit_mark")
        return source.op in ("binop", "inplace_binop", "getitem", "static_getitem")

    def _check_index(self, access: Any, container: Any, place: Place) -> None:
        is_written_out = not isinstance(access.index, ir.Var)
        if (index := access.index_var if is_written_out else access.index) is not None:
            self._call(_inside(place, may_count_back=is_written_out), access.loc, container, index)

    def _call(self, check: Any, loc: Any, *arguments: Any) -> Any:
        function, result = (self.block.scope.redefine("$check", loc) for _ in range(2))
        for variable, source in (
            (function, ir.Global("check", check, loc)),
            (result, ir.Expr.call(function, arguments, (), loc)),
        ):
            self.block.append(ir.Assign(source, variable, loc))
            self.function_ir._definitions[variable.name] = [source]
        return result


def _stop_if(context: Any, builder: Any, condition: Any, message: str) -> None:
    with builder.if_then(condition, likely=False):
        context.call_conv.return_user_exc(builder, InputError, (message,))


def _stop_if_nan(context: Any, builder: Any, number: Any, message: str) -> None:
    _stop_if(context, builder, builder.fcmp_unordered("uno", number, number), message)


def _no_code(context: Any, *_: Any) -> Any:
    return context.get_dummy_value()


@intrinsic
def _start_of_statement(typing: Any) -> Any:
    def build(context: Any, builder: Any, *_: Any) -> Any:
        builder.function.blocks_before_statement = len(builder.function.blocks)
        return context.get_dummy_value()

    return types.none(), build


@cache
def _end_of_statement(message: str) -> Any:
    """A statement's code returns from the function only to pass on an error, so each such return gets ours."""

    @intrinsic
    def check(typing: Any) -> Any:
        def build(context: Any, builder: Any, *_: Any) -> Any:
            for block in builder.function.blocks[builder.function.blocks_before_statement :]:
                if isinstance(block.terminator, Ret):
                    leaving = IRBuilder(block)
                    leaving.position_before(block.terminator)
                    context.call_conv.set_static_user_exc(leaving, InputError, (message,))
            return context.get_dummy_value()

        return types.none(), build

    return check


def _inside(place: Place, *, may_count_back: bool) -> Any:
    too_low = place.message(
        "An index here was negative. `move.came_from` and `move.previous_cell` are -1 on a trial's first move, and "
        "a `distance` is -1 where no path leads to the goal: test for that first."
    )
    too_high = place.message(
        "An index here was past the end. If it is into `agent.memory` or `agent.notes`, give the Feature a longer "
        "one: `memory=lambda sizes: sizes.rooms` has an entry for each room, and `sizes.cells` one for each cell."
    )

    @intrinsic
    def check(typing: Any, container: Any, index: Any) -> Any:
        kinds = list(index) if isinstance(index, types.BaseTuple) else [index]
        if isinstance(container, types.Array) and any(isinstance(kind, types.Float) for kind in kinds):
            raise place.mistake(
                "An index should be an integer. Keep integers in `agent.notes`, or use int()."
            )

        def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            lengths = []
            if isinstance(container, types.Array):
                lengths = cgutils.unpack_tuple(
                    builder, context.make_array(container)(context, builder, values[0]).shape
                )
            elif isinstance(container, types.BaseTuple | types.List):
                lengths = [context.get_function(len, types.intp(container))(builder, values[:1])]
            indices = (
                cgutils.unpack_tuple(builder, values[1]) if isinstance(index, types.BaseTuple) else values[1:]
            )
            for length, kind, given in zip(lengths, kinds, indices, strict=False):
                if isinstance(kind, types.Integer):
                    at = context.cast(builder, given, kind, types.intp)
                    lowest = builder.neg(length) if may_count_back else at.type(0)
                    _stop_if(
                        context,
                        builder,
                        builder.icmp_signed("<", at, lowest),
                        too_high if may_count_back else too_low,
                    )
                    _stop_if(context, builder, builder.icmp_signed(">=", at, length), too_high)
                elif not isinstance(kind, types.SliceType):
                    break
            return context.get_dummy_value()

        return types.none(container, index), build

    return check


def _storable(place: Place) -> Any:
    message = place.message(f"This stored NaN. {NOT_A_NUMBER}")

    @intrinsic
    def check(typing: Any, container: Any, value: Any) -> Any:
        if isinstance(container, types.Record):
            raise place.mistake(
                "A move or an option cannot be changed. Keep what is learned in `agent.memory`."
            )
        is_float = isinstance(value, types.Float)
        if is_float and isinstance(container, types.Array) and isinstance(container.dtype, types.Integer):
            raise place.mistake(
                "This would cut a float to an integer. Keep it in `agent.memory`, or use int()."
            )

        def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            if is_float:
                _stop_if_nan(context, builder, values[1], message)
            return context.get_dummy_value()

        return types.none(container, value), build

    return check


def _finite_value(place: Place) -> Any:
    message = place.message(f"This gave a door the value NaN or infinity. {NOT_A_NUMBER}")

    @intrinsic
    def check(typing: Any, value: Any) -> Any:
        if not isinstance(value, types.Integer | types.Float | types.Boolean):
            raise place.mistake("A feature's value should return one number, whichever way its `if`s go.")

        def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            number = context.cast(builder, values[0], value, types.float64)
            _stop_if_nan(
                context, builder, builder.fsub(number, number), message
            )  # as is infinity less itself
            return number

        return types.float64(value), build

    return check


def _known_field(place: Place, name: str, role: str) -> Any:
    @intrinsic
    def check(typing: Any, owner: Any) -> Any:
        if isinstance(owner, types.Record | types.BaseNamedTuple) and name not in (*owner.fields, "_replace"):
            raise place.mistake(f"There is no `{name}` here. Valid: {', '.join(owner.fields)}.")
        if role != "learn" and name in OUTCOMES and owner == numba.from_dtype(MOVE):
            raise place.mistake(
                f"`move.{name}` tells which door was chosen, so only `learn` may read it. "
                "The door that is being valued is `option`."
            )
        if isinstance(owner, types.Module) and (owner.pymod is np.random or owner.pymod.__name__ == "random"):
            raise place.mistake(
                "A feature cannot use random numbers: the same walk must give the same likelihood."
            )
        return types.none(owner), _no_code

    return check
