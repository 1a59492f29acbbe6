"""Built-ins are imported by name when a script first uses them, which PyInstaller cannot see."""

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

__stops__ = "never"

_LEFT_OUT = ("shapeling.__main__", "shapeling.cli", "shapeling.freezing")

hiddenimports = collect_submodules("shapeling", lambda name: not name.startswith(_LEFT_OUT))
datas = collect_data_files("shapeling")
# The code cache tells one engine from another by the text of its files.
module_collection_mode = "pyz+py"
