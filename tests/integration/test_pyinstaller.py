import subprocess
import sys

APP = r"""
import shapeling

context = shapeling.Context(time_limit=60, memory_limit=1 << 30)
context.eval("Object.getOwnPropertyNames(globalThis).map(name => globalThis[name]); 0")
context.eval('''console.log(
    /\\p{Script=Latin}/u.test("a"),
    new URL("https://bücher.example/").host,
    new TextDecoder("latin1").decode(Uint8Array.of(233)) === "é",
    new Date(0).toLocaleTimeString("en-US", { timeZone: "Asia/Tokyo" }).slice(0, 4),
)''' + " " * 5000)
try:
    context.eval("for (;;);", time_limit=0.1)
except shapeling.TimeLimitError:
    print("stopped")
"""


def test_an_application_that_is_frozen_with_no_flags(tmp_path):
    (tmp_path / "app.py").write_text(APP, encoding="utf-8")
    subprocess.run([sys.executable, "-m", "PyInstaller", "app.py"], cwd=tmp_path, check=True)
    done = subprocess.run([tmp_path / "dist" / "app" / "app"], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("true xn--bcher-kva.example true 9:00\nstopped\n", "")
