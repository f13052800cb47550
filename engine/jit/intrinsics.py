"""Single processor instructions that Numba has no name for. Only kernels can call them."""

from typing import Any

from llvmlite import ir

from .compiler import intrinsic

LINE_WORDS = 8  # in a cache line


@intrinsic
def popcount(types: Any, word: Any) -> Any:
    """How many bits are set."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.int64), emit


@intrinsic
def lowest_bit(types: Any, word: Any) -> Any:
    """The place of the lowest bit that is set. There must be one."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], ir.IntType(1)(1))

    return types.int64(types.int64), emit


@intrinsic
def select(types: Any, condition: Any, chosen: Any, otherwise: Any) -> Any:
    """`chosen if condition else otherwise`, which the compiler is not to turn into a branch."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        choice = builder.select(*arguments)
        choice.set_metadata("unpredictable", builder.module.add_metadata([]))
        return choice

    return types.int64(types.boolean, types.int64, types.int64), emit


@intrinsic
def matches(types: Any, array: Any, index: Any, mask: Any, value: Any) -> Any:
    """A bit for each of LINE_WORDS words from `array.flat[index]`: if `word & mask == value`."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        line, lanes = (ir.VectorType(ir.IntType(bits), LINE_WORDS) for bits in (64, 32))

        def repeated(word: Any) -> Any:
            first = builder.insert_element(line(None), word, lanes.element(0))
            return builder.shuffle_vector(first, first, lanes(None))

        data = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), line.as_pointer())
        words = builder.and_(builder.load(address, align=8), repeated(arguments[2]))
        equal = builder.icmp_signed("==", words, repeated(arguments[3]))
        return builder.zext(builder.bitcast(equal, ir.IntType(LINE_WORDS)), line.element)

    return types.int64(array, types.int64, types.int64, types.int64), emit


@intrinsic
def prefetch(types: Any, array: Any, index: Any) -> Any:
    """Start to fetch `array.flat[index]` from memory, without waiting. Any index is safe."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), ir.IntType(8).as_pointer())
        number = ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [address.type, number, number, number])
        instruction = builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
        for_reading, keep_close, as_data = number(0), number(3), number(1)
        builder.call(instruction, [address, for_reading, keep_close, as_data])
        return context.get_dummy_value()

    return types.void(array, types.int64), emit


@intrinsic
def fence(types: Any) -> Any:
    """Keep reads and writes on either side in order, as other threads see them."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.fence("acq_rel")
        return context.get_dummy_value()

    return types.void(), emit


@intrinsic
def assume(types: Any, fact: Any) -> Any:
    """Tell the compiler something that is sure to hold, so that it can make use of it."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.assume(arguments[0])
        return context.get_dummy_value()

    return types.void(types.boolean), emit
