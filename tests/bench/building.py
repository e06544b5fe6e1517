"""Times clean and incremental release builds of the four programs, in a copy of the sources and without ccache."""

import os
import shutil

from measurement import measure_seconds
from programs import ROOT, Machine


def benchmark_build(machine: Machine) -> None:
    source_directory = machine.directory / "source"
    shutil.copytree(ROOT, source_directory, ignore=shutil.ignore_patterns("build*", "node_modules", ".*"))
    machine.environment["CCACHE_DISABLE"] = "1"
    machine.run("cmake", "-S", source_directory, "--preset", "release")

    def measure_build() -> float:
        command = ["cmake", "--build", source_directory / "build", "-j", os.cpu_count()]
        return measure_seconds(lambda: machine.run(*command, timeout=3600))

    print(f"a clean build: {measure_build():.0f} s")
    for file_name in ("server/game/race.cpp", "server/transport/listener.cpp", "server/game/lobby.hpp"):
        (source_directory / file_name).touch()
        print(f"  after a change to {file_name}: {measure_build():.0f} s")
