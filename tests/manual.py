"""The examples in the docs, so that tests run what readers copy."""

import re
from pathlib import Path


def examples(page, language):
    text = Path(__file__).parents[1].joinpath("docs", page).read_text("utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)
