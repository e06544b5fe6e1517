"""The layout check of ./run lint."""

import subprocess
import sys
from pathlib import Path

import pytest

from programs import ROOT


@pytest.mark.parametrize(
    ("source_file", "include", "is_allowed"),
    [
        ("server/storage/planted.cpp", '"server/model/records.hpp"', True),
        ("server/storage/planted.cpp", '"server/game/lobby.hpp"', False),
        ("server/transport/planted.hpp", '"server/web/site.hpp"', False),
        ("server/game/planted.cpp", '"server/game/../storage/sql.hpp"', False),
        ("client/cli/planted.cpp", "<server/model/records.hpp>", False),
        ("client/core/ui/planted.cpp", "<boost/asio/io_context.hpp>", False),
        ("client/core/ui/planted.cpp", "<vector>", True),
        ("common/sim/planted.cpp", "<nettle/sha2.h>", False),
        ("server/unlisted/planted.cpp", "<vector>", False),
    ],
)
def test_only_a_forbidden_include_is_reported(tmp_path: Path, source_file: str, include: str, is_allowed: bool) -> None:
    (tmp_path / source_file).parent.mkdir(parents=True)
    (tmp_path / source_file).write_text(f"#include {include}\n")
    command = [sys.executable, str(ROOT / "scripts" / "check_layout.py"), str(tmp_path)]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode == 0, source_file in result.stdout) == (is_allowed, not is_allowed)
