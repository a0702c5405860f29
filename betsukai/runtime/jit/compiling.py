"""Numba's compiler, without the work that kernels have no use for.

Left to itself, Numba optimises each function three times and makes machine code of it, and then
does all that again in every caller. Here a function stays LLVM's IR until it is linked into an
entry, which is optimised once.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import llvmlite.binding as llvm
import numba
from numba.core import cgutils, codegen, compiler, lowering, typed_passes
from numba.core import untyped_passes as untyped
from numba.core.compiler_machinery import PassManager, register_pass
from numba.core.llvm_bindings import create_pass_builder
from numba.core.registry import cpu_target
from numba.core.runtime.nrt import rtsys

from betsukai.runtime.jit.wide import Wide

_Library: Any = codegen.JITCodeLibrary
_Lower: Any = lowering.Lower
_Lowering: Any = typed_passes.NativeLowering
_Compiler: Any = compiler.CompilerBase


def to_ir(function: Callable[..., Any], args: tuple[Any, ...], *, copied: bool = False) -> Any:
    """Numba's result for a function that others are to be linked with."""
    flags = {"no_compile": True, "no_cpython_wrapper": True, "forceinline": copied}
    return _compile(function, args, _Part, flags)


def to_machine_code(
    function: Callable[..., Any], args: tuple[Any, ...], *, for_python: bool
) -> Any:
    """Numba's result for a function, with all that it calls."""
    flags = {"no_compile": not for_python, "no_cpython_wrapper": not for_python}
    result = _compile(function, args, _Whole, flags | {"release_gil": True})
    result.library._ensure_finalized()
    # An array that is too large to be a constant has an address, which holds only in this process.
    assert not result.library.has_dynamic_globals
    return result


def _compile(function: Any, args: tuple[Any, ...], kind: Any, chosen: dict[str, bool]) -> Any:
    flags: Any = compiler.Flags()
    for name, value in {"nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}.items():
        setattr(flags, name, value)
    for name, value in chosen.items():
        setattr(flags, name, value)
    typing, target = _Typing(), cpu_target.target_context
    library = kind(target.codegen(), function.__qualname__)
    library.enable_object_caching()
    return compiler.compile_extra(typing, target, function, args, None, flags, {}, library, _Lean)


class _Typing:
    """Numba's typing, but with a memory: it tries every overload of `+` for each one it meets."""

    def __getattr__(self, name: str) -> Any:
        return getattr(cpu_target.typing_context, name)

    def resolve_function_type(self, function: Any, args: Any, kwargs: Any) -> Any:
        assert not kwargs, "a kernel's arguments are positional"
        return _signature_of(function, tuple(args))


@cache
def _signature_of(function: Any, args: tuple[Any, ...]) -> Any:
    return cpu_target.typing_context.resolve_function_type(function, args, {})


class _Part(_Library):  # type: ignore[misc]
    """The IR of one function. It only names the functions that it calls."""

    def add_llvm_module(self, module: Any) -> None:
        self._final_module.link_in(module)

    def finalize(self) -> None:
        passes = llvm.create_new_module_pass_manager()
        passes.add_sroa_pass()
        passes.add_instruction_combine_pass()
        passes.add_simplify_cfg_pass()
        passes.run(self._final_module, create_pass_builder(self._codegen._tm))
        self._finalized = True


class _Whole(_Part):
    """A function with all that it can reach, as machine code."""

    def finalize(self) -> None:
        module = self._final_module
        own = [function for function in module.functions if not function.is_declaration]
        if any("cpython" in function.name for function in own):
            for function in own:  # they only unpack Python's arguments
                function.add_function_attribute("noinline")
                function.add_function_attribute("optnone")
        names = {function.name for function in own}
        reached, waiting = dict[Any, None](), [*self._linking_libraries]
        while waiting:
            if (library := waiting.pop(0)) not in reached and library is not rtsys.library:
                reached[library] = None
                waiting += library._linking_libraries if isinstance(library, _Part) else ()
        for library in reached:
            module.link_in(library._get_module_for_linking(), preserve=True)
        for function in module.functions:
            if not function.is_declaration and function.name not in names:
                function.linkage = "internal"
        builder = create_pass_builder(self._codegen._tm, opt=2)
        builder.getModulePassManager().run(module, builder)
        module.verify()
        self._finalize_final_module()


class _PlainIndexes(_Lower):  # type: ignore[misc]
    """An item of an array is one load or store. No index counts from the end."""

    def incref(self, kind: Any, value: Any) -> None:
        """No kernel owns an array."""

    decref = incref

    def lower_getitem(self, kind: Any, expr: Any, array: Any, index: Any, signature: Any) -> Any:
        if (address := self._address(array, index)) is None:
            return super().lower_getitem(kind, expr, array, index, signature)
        item = self.builder.load(address, align=_alignment(address))
        return self.context.cast(self.builder, item, signature.return_type, kind)

    def lower_setitem(self, array: Any, index: Any, value: Any, signature: Any) -> Any:
        if (address := self._address(array, index)) is None:
            return super().lower_setitem(array, index, value, signature)
        item = self._as(self.typeof(array.name).dtype, value)
        return self.builder.store(item, address, align=_alignment(address))

    def _as(self, kind: Any, variable: Any) -> Any:
        name = variable.name
        return self.context.cast(self.builder, self.loadvar(name), self.typeof(name), kind)

    def _address(self, array: Any, index: Any) -> Any:
        """None unless it is one integer of an array in C's order."""
        types, builder = numba.types, self.builder
        kind, key = self.typeof(array.name), self.typeof(index.name)
        keys = getattr(key, "types", [key])
        if not isinstance(kind, types.Array) or (kind.layout, kind.ndim) != ("C", len(keys)):
            return None
        if not all(isinstance(each, types.Integer | Wide) for each in (kind.dtype, *keys)):
            return None
        place = self.context.data_model_manager[kind].get_field_position
        whole, given, offset = self.loadvar(array.name), self.loadvar(index.name), None
        for axis, each in enumerate(keys):
            at = given if each is key else builder.extract_value(given, axis)
            at = self.context.cast(builder, at, each, types.intp)
            length = builder.extract_value(whole, [place("shape"), axis])
            if self.context.enable_boundscheck:
                with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", at, length)):
                    self.call_conv.return_user_exc(builder, IndexError, ("index is out of bounds",))
            offset = at if offset is None else builder.add(builder.mul(offset, length), at)
        return builder.gep(builder.extract_value(whole, place("data")), [offset])


def _alignment(address: Any) -> int:
    return min(8, int(address.type.pointee.width) // 8)


@register_pass(mutates_CFG=True, analysis_only=False)
class _PlainLowering(_Lowering):  # type: ignore[misc]
    _name = "betsukai_lowering"
    lowering_class = _PlainIndexes


class _Lean(_Compiler):  # type: ignore[misc]
    """Only the passes for integers and arrays: no closures, `with`, or arithmetic on arrays."""

    def define_pipelines(self) -> list[Any]:
        passes: Any = PassManager("kernel")
        for each in (
            untyped.TranslateByteCode,
            untyped.FixupArgs,
            untyped.IRProcessing,
            untyped.DeadBranchPrune,
            untyped.ReconstructSSA,
            typed_passes.NopythonTypeInference,
            typed_passes.PreLowerStripPhis,
            _PlainLowering,
            typed_passes.NoPythonBackend,
        ):
            passes.add_pass(each)
        passes.finalize()
        return [passes]
