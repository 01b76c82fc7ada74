"""The examples of the manual and the docstrings, as they stand there."""

import doctest
import os
import re
from pathlib import Path

import pleach
import pytest
from conftest import ROOT

# `.ci/last-release` names the manual of a release.
MANUAL = Path(os.environ.get("PLEACH_MANUAL", ROOT))


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_python_blocks_run(page, monkeypatch):
    monkeypatch.chdir(MANUAL)
    blocks = re.findall(r"```python\n(.*?)```", (MANUAL / page).read_text(), re.DOTALL)
    assert blocks
    exec("\n".join(blocks), {"__name__": "__main__"})  # noqa: S102


@pytest.mark.parametrize("module", [pleach, pleach.model])
def test_the_docstrings_run(module):
    result = doctest.testmod(module)
    assert result.attempted and not result.failed
