"""Packages as `npm install` leaves them, used from Python and compared with Node."""

import subprocess
from datetime import UTC, datetime
from pathlib import Path

import pytest

import shapeling

PACKAGES = """
    lodash@4.18.1 lodash-es@4.18.1 zod@4.6.7 date-fns@4.4.0 marked@18.4.2 js-yaml@5.6.1 semver@7.8.6
    ajv@8.20.0 core-js@3.52.0 immutable@5.2.1 jszip@3.10.2 markdown-it@15.0.3 mathjs@15.3.0
    moment@2.31.0 papaparse@5.7.2 preact@11.3.0 preact-render-to-string@6.8.4 prettier@3.10.3
    ramda@0.32.0 rxjs@7.8.2 uuid@14.0.3 vue@3.5.48
"""
PROGRAMS = sorted(Path(__file__).with_name("npm_programs").iterdir())


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    folder = tmp_path_factory.mktemp("app")
    (folder / "package.json").write_text("{}")
    options = ["--ignore-scripts", "--no-audit", "--no-fund"]
    subprocess.run(["npm", "install", *options, *PACKAGES.split()], cwd=folder, check=True)
    return folder


@pytest.fixture(params=["require", "import_module"])
def load(request, app):
    with shapeling.Context(module_root=app) as context:
        yield getattr(context, request.param)


@pytest.mark.parametrize("name", ["lodash", "lodash-es"])
def test_lodash(load, name):
    lodash = load(name)
    if load.__name__ == "import_module":
        lodash = lodash["default"]
    assert lodash["groupBy"]([1, 2, 3], lambda n: n % 2).to_python() == {"0": [2], "1": [1, 3]}
    assert lodash["template"]("Hi <%= name %>")({"name": "Ada"}) == "Hi Ada"


def test_zod(load):
    z = load("zod")["z"]
    user = z.object({"age": z.number().int(), "site": z.url()})
    good = {"age": 36, "site": "https://example.test"}
    assert user.parse(good).to_python() == good
    issues = user.safeParse({"age": 1.5, "site": "no"})["error"]["issues"]
    assert [issue["path"][0] for issue in issues] == ["age", "site"]


def test_date_fns(load):
    dates = load("date-fns")
    start, end = datetime(2024, 1, 15, tzinfo=UTC), datetime(2024, 4, 20, tzinfo=UTC)
    assert dates["formatDistance"](start, end) == "3 months"
    assert (
        dates["format"](dates["parseISO"]("2024-02-29"), "PPPP") == "Thursday, February 29th, 2024"
    )


def test_marked(load):
    assert load("marked")["marked"]("# Hi *you*") == "<h1>Hi <em>you</em></h1>\n"


def test_js_yaml(load):
    yaml = load("js-yaml")
    assert yaml["load"]("a: [1, b]").to_python() == {"a": [1, "b"]}
    assert yaml["dump"]({"a": [1]}) == "a:\n  - 1\n"


def test_semver(load):
    assert load("semver")["maxSatisfying"](["1.2.0", "1.9.1", "2.0.0"], "^1.2") == "1.9.1"


@pytest.mark.parametrize("conditions", [None, ["browser"]])
def test_uuid(app, conditions):
    uuid = shapeling.Context(module_root=app, module_conditions=conditions).import_module("uuid")
    assert uuid["version"](uuid["v4"]()) == 4


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda program: program.stem)
def test_program_prints_what_node_does(app, program, capsys):
    copy = app / program.name
    copy.write_bytes(program.read_bytes())
    with shapeling.Context(module_root=app) as context:
        context.run_module(copy)
        context.run_until_idle()
    assert capsys.readouterr().out == subprocess.check_output(["node", copy]).decode()
