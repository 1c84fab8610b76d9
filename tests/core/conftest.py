import pytest

from memas_core.library import survey


@pytest.fixture
def short_surveys(monkeypatch):
    monkeypatch.setattr(survey, "SURVEY_STEPS", 500)
