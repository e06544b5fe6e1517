"""Runs clang-tidy over the targets named as arguments, or over every target that is not generated.

Parsing library headers dominates the run time, so it checks each target's unity source.
"""

import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BUILD = ROOT / "build"
RELEVANT_FLAGS = r" (-isystem \S+|-[DI]\S+|-std=\S+|--target=\S+|--no-default-config|-Wno-deprecated|-fno-exceptions)"
GENERATED_TARGETS = {"stampede_proto", "stampede_web_files"}


def check_entry(entry: dict[str, str]) -> str:
    """Returns the findings for one entry of compile_commands.json."""
    flags = re.findall(RELEVANT_FLAGS, entry["command"])
    command = ["clang-tidy-22", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", entry["file"]]
    command += [f"--header-filter=^{ROOT}/(client|common|server|tests)/", "--", *shlex.split(" ".join(flags))]
    command += [f"--warning-suppression-mappings={ROOT / 'cmake/clang-warning-suppressions.txt'}"]
    result = subprocess.run(command, capture_output=True, text=True)
    return "" if result.returncode == 0 else result.stdout + result.stderr


def is_selected(entry: dict[str, str]) -> bool:
    target = re.findall(r"CMakeFiles/([\w-]+)\.dir", entry["command"])[0]
    return target not in GENERATED_TARGETS and target in (sys.argv[1:] or [target])


def load_entries() -> list[dict[str, str]]:
    """Returns every native entry, and from the WebAssembly build the one target that only it has."""
    entries: list[dict[str, str]] = json.loads((BUILD / "compile_commands.json").read_text())
    wasm_commands = BUILD / "wasm/compile_commands.json"
    wasm_entries = json.loads(wasm_commands.read_text()) if wasm_commands.exists() else []
    return entries + [entry for entry in wasm_entries if "/stampede-browser.dir/" in entry["command"]]


def main() -> int:
    entries = list(filter(is_selected, load_entries()))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        findings = "".join(pool.map(check_entry, entries))
    print(findings, end="")
    return 1 if findings or not entries else 0


if __name__ == "__main__":
    sys.exit(main())
