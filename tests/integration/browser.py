"""Drives headless Chromium. Steps are JavaScript, with Playwright's `page` and a few helpers."""

import json
import shutil
import subprocess
from pathlib import Path

PLAYWRIGHT = "playwright-core@1.66.1"
DRIVER = Path(__file__).with_name("browser.cjs")
PHONE = {"viewport": {"width": 390, "height": 700}, "hasTouch": True}


def install(folder, *packages):
    (folder / "package.json").write_text("{}")
    shutil.copy(DRIVER, folder)
    subprocess.run(["npm", "install", "--silent", PLAYWRIGHT, *packages], cwd=folder, check=True)


def visit(folder, url, steps, **options):
    """Fails if the page logs, throws, or asks for anything that is not its own."""
    chromium = shutil.which("chromium")
    assert chromium, "chromium is not on PATH"
    command = ["node", folder / DRIVER.name, chromium, url, steps, json.dumps(options)]
    outcome = json.loads(subprocess.check_output(command, cwd=folder, timeout=400))
    assert outcome["problems"] == []
    return outcome.get("result")
