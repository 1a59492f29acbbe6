"""https://tc39.es/ecma262/#sec-modules"""

from .early_errors import JSEarlyError
from .imports import dynamic_import, import_meta
from .loader import ModuleLoader, load_module, set_module_loader
from .records import Module, SyntheticModule

__all__ = [
    "JSEarlyError",
    "Module",
    "ModuleLoader",
    "SyntheticModule",
    "dynamic_import",
    "import_meta",
    "load_module",
    "set_module_loader",
]
