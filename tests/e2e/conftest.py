"""Fixtures that the end-to-end tests share."""

from collections.abc import Iterator
from pathlib import Path

import pytest

from game_page import GamePage, open_game_page
from postgres import Postgres, run_postgres
from programs import Machine, Server
from window import Display


@pytest.fixture
def machine(tmp_path: Path) -> Iterator[Machine]:
    machine = Machine(tmp_path)
    yield machine
    machine.close()


@pytest.fixture
def server(machine: Machine) -> Iterator[Server]:
    server = Server(machine)
    yield server
    if server.process.poll() is None:
        server.stop()


@pytest.fixture
def display(machine: Machine) -> Display:
    return Display(machine)


@pytest.fixture
def postgres() -> Iterator[Postgres]:
    with run_postgres() as postgres:
        yield postgres


@pytest.fixture
def page(machine: Machine) -> Iterator[GamePage]:
    with open_game_page(preferences={"download.default_directory": str(machine.directory)}) as page:
        yield page
