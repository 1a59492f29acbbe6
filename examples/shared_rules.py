"""Checks a form on the server with the very file that checks it in the browser."""

from datetime import UTC, datetime
from pathlib import Path

import shapeling

context = shapeling.Context()
context.run_file(Path(__file__).with_name("shared_rules.js"))

today = datetime(2026, 6, 1, tzinfo=UTC)
for form in (
    {"name": "Zoë", "email": "zoe@example.org", "born": datetime(1990, 5, 17, tzinfo=UTC)},
    {"name": "R2-D2", "email": "nowhere", "born": datetime(2020, 1, 1, tzinfo=UTC)},
):
    problems = context.call("signup.check", form, today).to_python()
    print(f"{form['name']}: {problems or 'fine'}")
