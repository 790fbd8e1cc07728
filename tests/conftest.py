import asyncio
import gc
import os
import signal
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import settings

import standin
from project import Project, perceptive

settings.register_profile("quick", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("quick")

# A background job ignores Ctrl-C, and so would every process that a test starts and then interrupts.
signal.signal(signal.SIGINT, signal.default_int_handler)

# The tests already keep every core busy, so numpy's threads would only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def pytest_collection_finish():
    """The tests and their imports stay to the end, so the garbage collector need not go through them again."""
    gc.freeze()


@pytest.fixture(autouse=True)
def _no_keys(monkeypatch):
    """No test can spend a developer's money, or write to a real CI run's summary."""
    prefixes = ("OPENAI_", "OPENROUTER_", "AZURE_", "OLLAMA_", "HELMBENCH_", "GITHUB_", "PYTEST_XDIST")
    for name in [name for name in os.environ if name.startswith(prefixes)]:
        monkeypatch.delenv(name)


@pytest.fixture(autouse=True)
def _own_pytest_cache(monkeypatch):
    """Under tox, every run that a test starts would share one cache, and so the failures that `--lf` reads."""
    monkeypatch.delenv("TOX_ENV_DIR", raising=False)


@pytest.fixture
def clock(monkeypatch):
    """The gateway's waits pass at once, and move this clock on."""
    clock = SimpleNamespace(now=0.0)

    async def sleep(seconds):
        clock.now += seconds

    monkeypatch.setattr(
        "helmbench_plugin.models.client.asyncio", SimpleNamespace(**{**vars(asyncio), "sleep": sleep})
    )
    monkeypatch.setattr(
        "helmbench_plugin.store.ledger.time", SimpleNamespace(time=lambda: time.time() + clock.now)
    )
    return clock


@pytest.fixture
def shared():
    """Other people's data, which is kept beside the checkout and never in it."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the reference data is not beside this checkout")
    return folder


@pytest.fixture
def project(pytester, monkeypatch):
    """An empty project, and a stand-in endpoint on loopback."""

    def forget_own_modules(snapshot):
        for name, module in list(sys.modules.items()):
            if str(getattr(module, "__dict__", {}).get("__file__")).startswith(str(pytester.path)):
                del sys.modules[name]

    # pytester unloads all that a run imported, which is slow to load again and which numpy does not survive.
    monkeypatch.setattr("_pytest.pytester.SysModulesSnapshot.restore", forget_own_modules)
    with standin.serve(perceptive, models=("good", "standin", "pick-yes")) as server:
        yield Project(pytester, server)
