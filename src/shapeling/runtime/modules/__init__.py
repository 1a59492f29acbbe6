"""https://tc39.es/ecma262/#sec-modules"""

from .early_errors import JSEarlyError, early_error
from .evaluation import Status
from .imports import dynamic_import, import_meta, import_request
from .loader import ModuleLoader, defer_module_loader, load_module, module_loader, set_module_loader
from .namespace import JSModuleNamespace
from .records import Module, SourceTextModule, SyntheticModule, Unresolved

__stops__ = "anywhere"

__all__ = [
    "JSEarlyError",
    "JSModuleNamespace",
    "Module",
    "ModuleLoader",
    "SourceTextModule",
    "Status",
    "SyntheticModule",
    "Unresolved",
    "defer_module_loader",
    "dynamic_import",
    "early_error",
    "import_meta",
    "import_request",
    "load_module",
    "module_loader",
    "set_module_loader",
]
