"""PyInstaller finds the hook in this folder through the package's `pyinstaller40` entry point."""

__stops__ = "never"
__holds__ = "nothing"


def hook_folders() -> list[str]:
    return list(__path__)
