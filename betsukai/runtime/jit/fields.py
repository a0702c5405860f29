"""A NamedTuple that kernels pass by its address.

By value, a board is over a hundred words, which every call would copy and every kernel would
spend its compile time on.
"""

from typing import Any
from zlib import crc32

import numba
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.extending import lower_cast, lower_getattr_generic, models, register_model

from betsukai.runtime.jit.wide import as_kernels_see

_Type: Any = numba.types.Type
_Model: Any = models.PrimitiveModel
_Template: Any = AttributeTemplate


class Fields(_Type):  # type: ignore[misc]
    def __init__(self, whole: Any) -> None:
        self.whole = whole
        self.instance_class = whole.instance_class
        super().__init__(f"{whole.instance_class.__module__}.{whole}")

    def type_of(self, name: str) -> Any:
        return by_address(as_kernels_see(self.whole.types[self.whole.fields.index(name)]))

    @property
    def mangling_args(self) -> tuple[str, tuple[()]]:
        return f"{self.instance_class.__name__}_{crc32(self.name.encode())}", ()


def by_address(kind: Any) -> Any:
    return Fields(kind) if isinstance(kind, numba.types.BaseNamedTuple) else kind


@register_model(Fields)
class _FieldsModel(_Model):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Fields) -> None:
        self._whole = manager.lookup(kind.whole).get_value_type()
        super().__init__(manager, kind, self._whole.as_pointer())

    def from_argument(self, builder: Any, value: Any) -> Any:
        # So a field may be read before it is sure to be needed, such as ahead of a loop.
        target = cpu_target.target_context.target_data
        value.attributes.dereferenceable = self._whole.get_abi_size(target)
        value.attributes.align = self._whole.get_abi_alignment(target)
        return value


@infer_getattr
class _FieldTypes(_Template):  # type: ignore[misc]
    key = Fields

    def generic_resolve(self, kind: Fields, name: str) -> Any:
        return kind.type_of(name) if name in kind.whole.fields else None


@lower_cast(numba.types.BaseNamedTuple, Fields)  # type: ignore[untyped-decorator]
def _address_of(context: Any, builder: Any, whole: Any, kind: Fields, value: Any) -> Any:
    return cgutils.alloca_once_value(builder, value)


@lower_getattr_generic(Fields)  # type: ignore[untyped-decorator]
def _field(context: Any, builder: Any, kind: Fields, address: Any, name: str) -> Any:
    member = kind.type_of(name)
    field = cgutils.gep_inbounds(builder, address, 0, kind.whole.fields.index(name))
    model = context.data_model_manager[member]

    def load(*path: int) -> Any:
        seen_as = builder.bitcast(field, model.get_value_type().as_pointer())
        value = builder.load(cgutils.gep_inbounds(builder, seen_as, 0, *path))
        # True only out of sight of the stores that fill it, so an entry's body is never inlined.
        value.set_metadata("invariant.load", builder.module.add_metadata([]))
        return value

    if isinstance(member, Fields):
        return field
    if not isinstance(member, numba.types.Array) or member.layout != "C":
        return load()
    # The strides are worked out, so that they are known while compiling.
    shape = [load(model.get_field_position("shape"), axis) for axis in range(member.ndim)]
    steps = [context.get_constant(numba.types.intp, member.dtype.bitwidth // 8)]
    for length in reversed(shape):
        steps.insert(0, builder.mul(steps[0], length))
    parts = {
        "data": load(model.get_field_position("data")),
        "nitems": load(model.get_field_position("nitems")),
        "itemsize": steps[-1],
        "shape": cgutils.pack_array(builder, shape),
        "strides": cgutils.pack_array(builder, steps[1:]),
    }
    array = model.get_value_type()(None)
    for part, value in parts.items():
        array = builder.insert_value(array, value, model.get_field_position(part))
    return array
