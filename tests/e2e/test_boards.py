"""Board pages, their CSV and the moderation commands, on both databases."""

import os
import pty
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack
from xml.etree import ElementTree

import pytest
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

from browser import emulate_device, open_browser
from postgres import run_postgres
from programs import Machine, Server, wait_until

BOARD_QUERY = "mode=survival&players=bots"
RUNNER_COUNT = 40
GUARDED_NAMES = ["=1+1", "007", "1/2", "TRUE", "3 pm", "Jan 5", "1e5"]
PLAIN_NAMES = ["2Fast", "[ACE]Bob", "José García", "W" * 20]


@pytest.fixture(scope="module", params=["sqlite", "postgres"])
def board_server(request: pytest.FixtureRequest, tmp_path_factory: pytest.TempPathFactory) -> Iterator[Server]:
    """A server with `RUNNER_COUNT` players on one board, of whom the last have the names above."""
    with ExitStack() as stack:
        options = ("--database", stack.enter_context(run_postgres()).url) if request.param == "postgres" else ()
        machine = Machine(tmp_path_factory.mktemp("boards"))
        stack.callback(machine.close)
        server = Server(machine, *options)
        machine.run_race(server.address, "--count", RUNNER_COUNT, "--name", "Runner")
        entries = server.get_api(f"/leaderboard?{BOARD_QUERY}")["entries"]
        for entry, name in zip(reversed(entries), GUARDED_NAMES + PLAIN_NAMES):
            server.run_admin_command("rename", entry["player_id"], name)
        wait_until(lambda: b"WWW" in server.get(f"/api/v1/leaderboard?{BOARD_QUERY}"), "the last rename to show")
        yield server


def test_a_search_leads_to_the_row_and_every_page_fits_320_pixels(board_server: Server) -> None:
    origin = f"http://{board_server.address}"
    [entry] = board_server.get_api(f"/leaderboard?{BOARD_QUERY}&q=www")["entries"]
    race_id = board_server.get_api(f"/runs/{entry['run_id']}")["race_id"]
    with open_browser() as browser:
        emulate_device(browser, 320, "light")
        browser.get(f"{origin}/boards?utm=a|b")
        browser.find_element(By.NAME, "q").send_keys("jose" + Keys.ENTER)
        wait_until(lambda: "q=jose" in browser.current_url, "the search")
        for link_text in ("José García", "Week"):
            browser.find_element(By.LINK_TEXT, link_text).click()
            row = browser.find_element(By.ID, "marked")
            assert "José García" in row.text
            assert 100 < browser.execute_script("return arguments[0].getBoundingClientRect().top", row) < 700

        paths = ["/", f"/boards?{BOARD_QUERY}", "/boards?mode=sprint&q=www", "/daily", "/lobbies", "/join", "/nothing"]
        for path in [*paths, f"/races/{race_id}", f"/runs/{entry['run_id']}", f"/players/{entry['player_id']}"]:
            browser.get(origin + path)
            root = browser.find_element(By.TAG_NAME, "html")
            assert root.get_property("scrollWidth") == root.get_property("clientWidth"), path
        assert browser.find_element(By.TAG_NAME, "time").is_displayed()


def test_libreoffice_reads_every_name_as_text(board_server: Server) -> None:
    directory = board_server.machine.directory
    (directory / "board.csv").write_bytes(board_server.get(f"/api/v1/leaderboard.csv?{BOARD_QUERY}"))
    # Comma-separated UTF-8 in US English, with detection of dates and times and evaluation of formulas, even in quotes.
    import_filter = "CSV:44,34,76,1,,1033,false,true,,,,,true"
    board_server.machine.run(
        "soffice", f"-env:UserInstallation={(directory / 'office').as_uri()}", "--headless", f"--infilter={import_filter}",
        "--convert-to", "fods", "--outdir", directory, directory / "board.csv",
    )
    value_type = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"
    rows = ElementTree.parse(directory / "board.fods").findall(".//{*}table-row")[1:RUNNER_COUNT + 1]
    assert {(row[0].get(value_type), row[1].get(value_type), row[-1].get(value_type)) for row in rows} == {
        ("float", "string", "date")
    }
    names = {row[1].findtext("{*}p") for row in rows}
    assert names >= {*PLAIN_NAMES, *(f"'{name}" for name in GUARDED_NAMES)}


def test_a_destructive_command_asks_on_a_terminal(board_server: Server) -> None:
    def run_on_terminal(answer: str, *command: str) -> subprocess.CompletedProcess[str]:
        controller, terminal = pty.openpty()
        with open(controller, "w") as keyboard, open(terminal) as standard_input:
            os.write(keyboard.fileno(), answer.encode())
            program = board_server.machine.get_program_path("stampede-server")
            arguments = [str(argument) for argument in (program, *command, "--data", board_server.data_directory)]
            return subprocess.run(
                arguments + [str(option) for option in board_server.options],
                stdin=standard_input, capture_output=True, text=True, timeout=60,
            )

    declined = run_on_terminal("\n", "erase", "2fast")
    assert declined.returncode != 0 and "removes 2Fast" in declined.stderr and "with 1 run" in declined.stderr
    assert run_on_terminal("y\n", "ban", "2fast").returncode == 0
    assert "banned, hidden" in board_server.run_admin_command("bans", "fast")
    assert "Continue?" not in run_on_terminal("", "ban", "2fast", "--keep-runs", "--yes").stderr
    board_server.run_admin_command("unban", "2fast")
    assert "2Fast" in board_server.run_admin_command("runs", "2fast")
    assert board_server.run_admin_command("moderation-log").count("ban") == 3
    assert "more than 5" in board_server.run_admin_command("players", "runner", "--limit", 5)


def test_a_player_who_is_banned_or_erased_in_mid_run_stays_off_the_boards(board_server: Server) -> None:
    with board_server.expect_increase("runs_stored_total", 3):
        for name in ("Erased", "Banned", "Kept"):
            board_server.machine.start_bots(board_server.address, "--name", f"Live {name}", input_seconds=12)
        wait_until(lambda: board_server.get_metrics()["racers"] == 3, "the logins")
        board_server.wait_until_running()
        board_server.run_admin_command("erase", "Live Erased-1")
        board_server.run_admin_command("ban", "Live Banned-1")
    entries = board_server.get_api(f"/leaderboard?{BOARD_QUERY}&q=live")["entries"]
    assert [entry["name"] for entry in entries] == ["Live Kept-1"]
    assert "Erased" not in board_server.run_admin_command("players", "live")
    key_prefix = board_server.run_admin_command("bans", "live").splitlines()[1].split()[1]
    assert f"key:{key_prefix} was banned" in board_server.read_log()
