"""Real headless Chromium, for the tests of the report and the rating page."""

import shutil
from contextlib import contextmanager
from dataclasses import dataclass, field

import pytest

# The headless shell opens a page in about half the time.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


@contextmanager
def chromium():
    """A Playwright browser, or a skip that says what is missing. Share it through a module's fixture."""
    api = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
    program = next(filter(None, map(shutil.which, NAMES)), None)
    if not program:
        pytest.skip(f"no browser on PATH: looked for {', '.join(NAMES)}")
    with api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        try:
            yield browser
        finally:
            browser.close()


@dataclass
class Traffic:
    requests: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


def watch(page):
    """Every address that the page asks for from now on, and every error in its console or scripts."""
    traffic = Traffic()
    page.on("request", lambda request: traffic.requests.append(request.url))
    page.on("pageerror", lambda error: traffic.errors.append(str(error)))
    page.on("console", lambda line: traffic.errors.append(line.text) if line.type == "error" else None)
    return traffic
