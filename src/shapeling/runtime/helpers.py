"""Every name that bytecode and generated code may use, besides their own sites and constants.

The `__builtins__` of generated code are the realm's global cells, so nothing of Python's is there
unless it is listed.
"""

from __future__ import annotations

from functools import cache
from typing import Any, Final

from shapeling.limits.lazy import import_whole
from shapeling.objects.values import ConsString

__stops__ = "anywhere"

_BY_MODULE: Final = {
    "builtins": (
        "AttributeError OverflowError TypeError ValueError ZeroDivisionError abs bool chr float "
        "getattr int isinstance len list locals next ord setattr str type"
    ),
    "math": "sqrt trunc",
    "shapeling.objects.function": "JSCallable",
    "shapeling.objects.object": "JSObject",
    "shapeling.objects.properties": "ACCESSOR_TYPES",
    "shapeling.objects.values": "BigInt ConsString NAN PrivateName Symbol null undefined",
    ".exotics.arguments": "create_mapped_arguments create_unmapped_arguments",
    ".exotics.arrays": "JSArray",
    ".coroutines.async_generators": "async_delegate_yield async_generator_yield",
    ".coroutines.async_iteration": "async_close async_step get_async_iterator",
    ".functions.classes": (
        "bad_derived_result construct_super create_class define_method derived_result "
        "initialize_instance load_super "
        "load_super_named run_initializer set_function_name store_super super_called_twice "
        "super_constructor"
    ),
    ".functions.closures": "allocate_receiver",
    ".operations.conversions": "to_lazy_string to_object to_property_key to_string",
    ".operations.disposal": "DisposeCapability",
    ".environments.dynamic_scopes": (
        "create_eval_variables declare_eval_variable find_holder load_dynamic store_dynamic "
        "with_base_object"
    ),
    ".errors.error_objects": "thrown_value",
    ".errors.exceptions": "ABRUPT Throw UNWINDING reference_error",
    ".coroutines.generators": "delegate_yield",
    ".environments.global_environment": "assignment_to_constant not_initialized",
    ".operations.iteration": "get_iterator iterable_to_list iterate take",
    ".operations.keyed_access": "delete_property load_keyed reference_key store_keyed",
    ".errors.messages": "cannot_destructure type_of",
    ".modules": "dynamic_import import_meta",
    ".operations.objects": (
        "call_with clone_object copy_data_properties create_data_property_or_throw enumerate_keys "
        "get_v set_literal_prototype"
    ),
    ".operations.operators": "add concat_all exponentiate has_in is_loosely_equal",
    ".functions.private_names": (
        "PrivateMemberName add_brand define_private_field define_private_method has_private "
        "load_private store_private"
    ),
    ".scripts": "perform_eval",
    ".sites.literals": "make_slow",
    __name__: "DICTIONARY_ERRORS ELEMENT_ERRORS NUMBER_TYPES PYTHON_NUMBER_TYPES STRING_TYPES",
}
HELPER_MODULES: Final = {
    name: module for module, names in _BY_MODULE.items() for name in names.split()
}

# What indexing a store of elements raises when the general path is needed.
ELEMENT_ERRORS: Final = (AttributeError, IndexError, TypeError, ValueError, OverflowError)
DICTIONARY_ERRORS: Final = (AttributeError, KeyError, TypeError)
NUMBER_TYPES: Final = frozenset((int, float))
PYTHON_NUMBER_TYPES: Final = frozenset((int, float, bool))
STRING_TYPES: Final = frozenset((str, ConsString))


@cache
def helper(name: str) -> Any:
    """What a name stands for. Its module is imported only when generated code first needs it."""
    module = HELPER_MODULES[name]
    return getattr(import_whole(f"shapeling.runtime{module}" if module[0] == "." else module), name)


@cache
def library_helper(name: str) -> Any:
    """The same for the host's library, which sees the built-ins as they were made."""
    return import_whole("shapeling.runtime.sites.originals").HELPERS.get(name) or helper(name)
