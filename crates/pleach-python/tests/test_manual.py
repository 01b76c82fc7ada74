"""The examples of the manual and the docstrings, as they stand there.

With PLEACH_UPDATE=1, the manual's pictures and its page on the API are written anew.
"""

import doctest
import os
import re
import runpy
import shutil
from pathlib import Path

import pleach
import pytest
from conftest import ROOT

# `.ci/last-release` names the manual of a release.
MANUAL = Path(os.environ.get("PLEACH_MANUAL", ROOT))
PAGES = [
    str(page.relative_to(MANUAL))
    for page in [MANUAL / "README.md", *sorted(MANUAL.glob("docs/**/*.md"))]
    if "```python" in page.read_text()
]


def check_is_current(file, text):
    if os.environ.get("PLEACH_UPDATE"):
        file.write_text(text)
    assert file.read_text() == text, f"{file.name} is out of date: run with PLEACH_UPDATE=1"


@pytest.mark.parametrize("page", PAGES)
def test_the_python_blocks_run(page, monkeypatch, tmp_path, capsys):
    """A `text` block right after one has what that prints. A picture that it saves is the manual's."""
    if page.endswith("minizinc.md") and not shutil.which("minizinc"):
        pytest.skip("needs MiniZinc")
    shutil.copytree(MANUAL / "examples/data", tmp_path / "examples/data")
    monkeypatch.chdir(tmp_path)
    text, names = (MANUAL / page).read_text(), {"__name__": "__main__"}
    for code, output in re.findall(r"(?s)```python\n(.*?)```(?:\n\n```text\n(.*?)```)?", text):
        exec(code, names)  # noqa: S102
        printed = capsys.readouterr().out
        assert not output or printed == output
    for picture in tmp_path.glob("*.svg"):
        if MANUAL == ROOT and f"pictures/{picture.name}" in text:
            check_is_current(ROOT / "docs/pictures" / picture.name, picture.read_text())


@pytest.mark.parametrize("module", [pleach, pleach.model, pleach.dp])
def test_the_docstrings_run(module):
    result = doctest.testmod(module)
    assert result.attempted and not result.failed


def test_the_reference_has_every_name_and_its_docstring():
    generator = runpy.run_path(ROOT / "crates/pleach-python/api_page.py")
    listed = {item.__name__ for item in generator["DOCUMENTED"]}
    assert {*pleach.__all__, *pleach.dp.__all__} - listed == {"__version__", "dp"}
    check_is_current(ROOT / "docs/reference/python-api.md", generator["page"]())
