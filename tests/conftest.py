import os

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("support", "rulings")
settings.register_profile(
    "quick", derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def _own_folder_and_english(tmp_path, monkeypatch):
    """No test meets the developer's admiral.yaml or language."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ADMIRAL_LANG", "en")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setattr("platformdirs.user_config_path", lambda name, **_: tmp_path / "config" / name)


@pytest.fixture(scope="module")
def browser():
    from tools.browser import find_browser, open_browser

    if not find_browser():
        (pytest.fail if os.environ.get("ADMIRAL_REQUIRE_BROWSER") else pytest.skip)("no Chromium, so no page is opened")
    with open_browser() as opened:
        yield opened
