import os

import pytest


@pytest.fixture(autouse=True)
def short_back_off_and_no_settings(monkeypatch):
    monkeypatch.setattr("give._llm.client.FIRST_BACK_OFF", 0.001)
    for name in [name for name in os.environ if name.startswith(("GIVE_LLM_", "GIVE_PLAYER_LLM_"))]:
        monkeypatch.delenv(name)
