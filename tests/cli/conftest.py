import pytest

from shapeling.cli.main import main


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs the command among the given files, and gives its status, output and errors.

    A file's name gets `.js` unless it has a suffix.
    """
    monkeypatch.chdir(tmp_path)

    def run(*arguments, **files):
        for name, text in files.items():
            path = tmp_path / (name if "." in name else f"{name}.js")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode() if type(text) is str else text)
        try:
            status = main(arguments)
        except SystemExit as exit:
            status = exit.code
        return status, *capsys.readouterr()

    return run
