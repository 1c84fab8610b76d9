"""The examples and links in the README and the docs, so that tests run what readers copy."""

import re
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(DOCS.glob("*.md"))]


def tokens(page):
    """Of a file in docs/ or of any path, with those inside its paragraphs and tables."""
    for block in MarkdownIt().enable("table").parse((DOCS / page).read_text("utf-8")):
        yield block
        yield from block.children or ()


def examples(page, language):
    return [token.content for token in tokens(page) if token.type == "fence" and token.info == language]


def command_lines(page):
    """Each use of `homeland-defense` in a shell block or in the text, as the arguments that follow it."""
    lines = [line for block in examples(page, "sh") for line in block.splitlines()]
    lines += [token.content for token in tokens(page) if token.type == "code_inline"]
    uses = (
        re.match(r"\s*(?:uv run (?:--\S+ )*)?homeland-defense((?: [^#]*)?)(?:#|$)", line) for line in lines
    )
    return [use[1].strip() for use in uses if use]


def links(page):
    return [t.attrGet("href") or t.attrGet("src") for t in tokens(page) if t.type in ("link_open", "image")]


def anchors(page):
    """As GitHub makes them from the headings."""
    parts = list(tokens(page))
    headings = (parts[n + 1].content for n, token in enumerate(parts) if token.type == "heading_open")
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}
