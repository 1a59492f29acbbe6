"""The three forms of `fs`, and its streams, on real files."""

import pytest

import shapeling

FORMS = {
    "sync": "(name) => async (...args) => fs[name + 'Sync'](...args)",
    "callback": "(name) => process.getBuiltinModule('util').promisify(fs[name])",
    "promise": "(name) => fs.promises[name]",
}


@pytest.fixture
def run(tmp_path):
    context = shapeling.Context(node=True, allow_read=[tmp_path], allow_write=[tmp_path])
    context.eval(f"var fs = process.getBuiltinModule('fs'); process.chdir({str(tmp_path)!r})")
    return lambda body: context.eval(f"(async () => {{ {body} }})()").result().to_python()


@pytest.mark.parametrize("form", FORMS)
def test_each_form_does_the_same(run, form, tmp_path):
    assert run(f"""
        const f = new Proxy({{}}, {{ get: (_, name) => ({FORMS[form]})(name) }});
        await f.mkdir("a/b", {{ recursive: true }});
        await f.writeFile("a/b/c.txt", "6869", "hex");
        await f.appendFile("a/b/c.txt", Uint8Array.of(33));
        await f.symlink("b/c.txt", "a/link");
        await f.cp("a", "copy", {{ recursive: true, verbatimSymlinks: true }});
        await f.rm("a", {{ recursive: true }});
        await f.utimes("copy/link", 1, new Date(2500));
        const {{ code, message, syscall }} = await f.readFile("a").catch((error) => error);
        return [
            await f.readFile("copy/link", "utf8"),
            await f.readdir("copy", {{ recursive: true }}),
            (await f.stat("copy/link")).mtime.getTime(),
            (await f.lstat("copy/link")).isSymbolicLink(),
            [code, message, syscall],
        ];
    """) == [
        "hi!",
        ["b", "link", "b/c.txt"],
        2500,
        True,
        ["ENOENT", "ENOENT: no such file or directory, open 'a'", "open"],
    ]


def test_a_large_file_goes_through_streams_and_a_handle(run, tmp_path):
    data = bytes(range(256)) * 5000
    (tmp_path / "old").write_bytes(data)
    assert run("""
        const { pipeline } = process.getBuiltinModule("stream/promises");
        await pipeline(fs.createReadStream("old", { start: 1 }), fs.createWriteStream("new"));
        await using handle = await fs.promises.open("new", "r+");
        await handle.write("ab", 2);
        const { buffer } = await handle.read(Buffer.alloc(5), { position: 0 });
        return [buffer, await fs.promises.readFile("old"), fs.globSync("{n,x}*")];
    """) == [b"\1\2ab\5", data, ["new"]]
    assert (tmp_path / "new").read_bytes()[4:] == data[5:]


def test_glob_finds_only_what_is_there_and_is_not_excluded(run, tmp_path):
    for name in ("a/b/c", "a/d"):
        (tmp_path / name).mkdir(parents=True)
    assert run("""
        const whole = process.cwd() + "/a/d";
        return [
            fs.globSync("missing/**"),
            fs.globSync("**/b/**").sort(),
            fs.globSync("a/**", { exclude: ["./**/c", whole] }).sort(),
        ];
    """) == [[], ["a/b", "a/b/c"], ["a", "a/b"]]
