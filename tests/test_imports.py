"""Imports point one way: see docs/architecture.md, and the contracts in pyproject.toml."""

import subprocess
import sys
from pathlib import Path

import grimp

ROOT = Path(__file__).parents[1]


def test_the_layers_hold():
    command = [Path(sys.executable).with_name("lint-imports"), "--no-cache"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


def test_the_rules_use_only_the_standard_library_and_no_clock_or_network():
    graph = grimp.build_graph("savernake", include_external_packages=True, cache_dir=None)
    used = {
        imported
        for module in graph.find_descendants("savernake.rules")
        for imported in graph.find_modules_directly_imported_by(module)
        if not imported.startswith("savernake.rules")
    }
    assert "dataclasses" in used
    assert used <= sys.stdlib_module_names - {
        "asyncio",
        "datetime",
        "os",
        "socket",
        "sqlite3",
        "time",
    }
