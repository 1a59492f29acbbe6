"""`fs.watch`, which polls."""

import pytest

import shapeling


def run(folder, body, **grants):
    grants = {"allow_read": [folder], "allow_write": [folder], **grants}
    context = shapeling.Context(node=True, time_limit=60, **grants)
    context.eval(f"var fs = process.getBuiltinModule('fs'); process.chdir({str(folder)!r})")
    return context.eval(f"(async () => {{ {body} }})()").result().to_python()


def test_a_watcher_tells_what_comes_changes_and_goes(tmp_path):
    (tmp_path / "a").mkdir()
    assert run(tmp_path, """
        const { once } = process.getBuiltinModule("events");
        const watcher = fs.watch(".", { recursive: true, ignore: "*.log" });
        const seen = [];
        for (const change of [
            () => { fs.writeFileSync("a/a.log", ""); fs.writeFileSync("a/b", "") },
            () => fs.appendFileSync("a/b", "x"),
            () => fs.unlinkSync("a/b"),
        ]) {
            change();
            seen.push((await once(watcher, "change")).join(" ").replace("\\\\", "/"));
        }
        watcher.close();
        await once(watcher, "close");
        return seen;
    """) == ["rename a/b", "change a/b", "rename a/b"]  # fmt: skip


def test_the_changes_of_a_file_can_be_iterated_until_a_signal_aborts(tmp_path):
    (tmp_path / "a").write_text("")
    body = """
        const control = new AbortController(), seen = [];
        setTimeout(() => fs.appendFileSync("a", "x"));
        try {
            const changes = fs.promises.watch("a", { signal: control.signal });
            for await (const { eventType, filename } of changes) {
                seen.push(eventType, filename);
                control.abort();
            }
        } catch (error) {
            return [...seen, error.name];
        }
    """
    assert run(tmp_path, body) == ["change", "a", "AbortError"]


@pytest.mark.parametrize(("path", "problem"), [("none", "ENOENT"), ("..", "Access denied")])
def test_only_what_is_there_and_may_be_read_is_watched(tmp_path, path, problem):
    with pytest.raises(shapeling.JSError, match=problem):
        run(tmp_path, f"fs.watch({path!r})")
