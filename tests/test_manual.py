"""The README and the docs: their examples run, their commands exist, and their links lead somewhere."""

import re
import shutil
from pathlib import Path

import pytest
import typer
import yaml

from homeland_defense.cli import app
from homeland_defense.content.level import Level
from homeland_defense.content.losing import why_it_cannot_be_lost
from homeland_defense.content.twist import Twist, perks
from homeland_defense.research.study.study_file import read_study_file
from homeland_defense.storage.parameters import read_parameters
from tests.commands import run  # noqa: F401
from tests.manual import DOCS, PAGES, ROOT, anchors, command_lines, examples, links, tokens
from tests.storage.playing import level_from

PROGRAM = typer.main.get_command(app)
PLACEHOLDER = re.compile(r"\b(FILE|NAME|DIR|CODE|N)\b")
DEAR = ("experiment", "balance")  # these are only parsed
SMALL = {"train": "--trials 1", "evaluate": "--matches 1"}  # of two values for one option, the last counts


def pages_with(find):
    return pytest.mark.parametrize("page", [page for page in PAGES if find(page)], ids=lambda page: page.name)


def command_for(line):
    """The command that a line names, and the words that are left for it."""
    command, words = PROGRAM, line.split()
    if not words or (words[0].startswith("-") and words[0] != "--help"):
        words = ["play", *words]
    while words and hasattr(command, "commands") and not words[0].startswith("-"):
        command = command.commands[words.pop(0)]
    return command, words


def mentions(page):
    """Its command lines, and such short forms in its text as `train --resume`."""
    spans = [token.content for token in tokens(page) if token.type == "code_inline"]
    return command_lines(page) + [
        span for span in spans if " --" in span and span.split()[0] in PROGRAM.commands
    ]


def save_the_files_that_readers_would_have():
    for page in ("levels.md", "rules.md"):
        for text in examples(page, "yaml"):
            Path(level_from(text).title.lower().replace(" ", "-") + ".yaml").write_text(text)
    for name, source in zip(("raider.py", "defender.py"), examples("bots.md", "python"), strict=True):
        Path(name).write_text(source)
    Path("pilot.yaml").write_text(examples("studies.md", "yaml")[0])
    Path("assets/brains").mkdir(parents=True)
    shutil.copy(ROOT / "tests/study/samples/ratings-1.csv", "machine-1.csv")


@pages_with(mentions)
def test_every_option_that_is_named_exists(page):
    for line in mentions(page):
        command, _ = command_for(line)
        known = {"--help"} | {
            name for option in command.params for name in option.opts + option.secondary_opts
        }
        assert set(re.findall(r"--[a-z-]+", line)) <= known, line


@pages_with(command_lines)
def test_the_command_lines_work_in_the_order_given(page, run, monkeypatch):  # noqa: F811
    pytest.importorskip("arcade", reason="the OpenGL libraries are missing", exc_type=ImportError)
    monkeypatch.setattr(
        "homeland_defense.ui.app.run", lambda *_: None
    )  # all is checked before a window opens
    save_the_files_that_readers_would_have()
    for line in command_lines(page):
        line = line.replace("$opponent", "memas-e")
        command, words = command_for(line)
        if PLACEHOLDER.search(line):
            continue
        if command.name in DEAR:
            command.make_context(command.name, words)
        else:
            outcome = run(f"{line} {SMALL.get(command.name, '')}")
            assert outcome.status == 0, f"{line}\n{outcome.err}"


@pages_with(lambda page: examples(page, "python"))
def test_the_python_examples_run_in_the_order_given(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for example in examples(page, "python"):
        exec(example, names)


@pages_with(lambda page: examples(page, "yaml"))
def test_the_yaml_examples_are_accepted(page, tmp_path):
    path = tmp_path / "example.yaml"
    for text in examples(page, "yaml"):
        path.write_text(text)
        if "map" in (keys := yaml.safe_load(text)):
            assert not why_it_cannot_be_lost(level_from(text))
        elif page.name == "campaign.md":
            assert {name: Twist(**perk) for name, perk in keys.items()}.items() <= perks().items()
        elif page.name == "studies.md":
            assert read_study_file(path).model_fields_set == set(keys)
        else:
            assert set(read_parameters(path)) == set(keys)


@pages_with(links)
def test_every_link_leads_to_a_file_and_its_heading(page):
    for link in (link for link in links(page) if not link.startswith("https://")):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_lists_every_page():
    assert {f"docs/{page.name}" for page in DOCS.glob("*.md")} <= set(links(ROOT / "README.md"))


def test_the_page_on_levels_gives_every_key():
    text = (DOCS / "levels.md").read_text("utf-8")
    assert [key for key in Level.model_fields if not re.search(rf"`{key}[`.]", text)] == [
        "name"
    ]  # of its file
