"""Calls between kernels that are compiled apart, so that a new model recompiles neither fitter nor simulator."""

import operator
from typing import Any

from numba import types
from numba.extending import intrinsic


def address_of(compiled: Any, argument_types: tuple[Any, ...]) -> int:
    """Where the kernel's machine code for these argument types starts."""
    compiled.compile(argument_types)
    result = compiled.overloads[argument_types]
    return result.library.get_pointer_to_function(result.fndesc.llvm_func_name)


def caller(argument_types: tuple[Any, ...]) -> Any:
    """`call(address, arguments)` for kernels of these argument types that return nothing. Errors pass through."""

    @intrinsic
    def call(_: Any, address: Any, arguments: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            convention = context.call_conv
            function = builder.inttoptr(
                values[0], convention.get_function_type(types.none, argument_types).as_pointer()
            )
            cast = [
                context.cast(builder, builder.extract_value(values[1], position), given, wanted)
                for position, (given, wanted) in enumerate(zip(arguments, argument_types, strict=True))
            ]
            status, _ = convention.call_function(builder, function, types.none, argument_types, cast)
            with builder.if_then(status.is_error, likely=False):
                convention.return_status_propagate(builder, status)
            return context.get_dummy_value()

        return types.none(types.int64, arguments), build

    return call


def picker(positions: list[int]) -> Any:
    """`pick(array)`: these entries as a tuple, ready to be a function's arguments."""

    @intrinsic
    def pick(typing: Any, array: Any) -> Any:
        lookup = typing.resolve_value_type(operator.getitem).get_call_type(typing, (array, types.intp), {})
        result = types.Tuple([lookup.return_type] * len(positions))

        def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            getitem = context.get_function(operator.getitem, lookup)
            entries = [
                getitem(builder, (values[0], context.get_constant(types.intp, at))) for at in positions
            ]
            return context.make_tuple(builder, result, entries)

        return result(array), build

    return pick
