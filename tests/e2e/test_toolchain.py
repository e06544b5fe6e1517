"""The version checks of ./run."""

import pytest

from programs import ROOT, Machine


@pytest.mark.parametrize(
    ("program", "version_output", "command", "expected_error"),
    [
        ("c++", "15.2.0", "build", "needs GCC 16 or Clang 22, but 'c++' is version 15.2.0"),
        ("c++", "clang version 21.1.0", "server", "needs Clang 22 or GCC 16, but 'c++' is version 21.1.0"),
        ("cmake", "cmake version 3.31.6", "test", "needs CMake 4.4, but 'cmake' is version 3.31.6"),
        ("cmake", "", "build", "needs CMake 4.4, but 'cmake' was not found"),
        ("node", "v24.1.0", "lint", "needs Node.js 26, but 'node' is version 24.1.0"),
    ],
)
def test_an_old_tool_stops_run_with_both_versions(
    machine: Machine, program: str, version_output: str, command: str, expected_error: str
) -> None:
    old_tool = machine.directory / program
    old_tool.write_text(f"#!/bin/sh\necho {version_output}\n")
    old_tool.chmod(0o755)
    machine.environment["PATH"] = f"{machine.directory}:{machine.environment['PATH']}"
    if program == "c++":
        machine.environment.pop("CXX", None)
    assert expected_error in machine.expect_error(ROOT / "run", command)
