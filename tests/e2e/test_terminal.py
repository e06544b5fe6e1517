"""The terminal client in a pseudo-terminal."""

import os
import signal

import pytest

from programs import Machine, Server, wait_until
from terminal import DOWN, RIGHT, UP, Terminal


def get_runner_height(terminal: Terminal) -> int:
    """Returns the number of rows from the ground to the top of the local runner."""
    lines = terminal.read_screen().splitlines()
    left = terminal.screen.columns - 73
    cells = terminal.screen.buffer
    ground = next((row for row, line in enumerate(lines) if "▔" in line), 0)
    runner_rows = [row for row in range(ground) for x in range(left, left + 8) if is_black_block(cells[row][x])]
    return ground - min(runner_rows, default=ground)


def get_selected_item(terminal: Terminal) -> str:
    """Returns the line of the selected menu item, which is drawn on a background other than white."""
    lines = terminal.read_screen().splitlines()
    cells, centre_column = terminal.screen.buffer, terminal.screen.columns // 2
    return "".join(line for row, line in enumerate(lines) if cells[row][centre_column].bg != "ffffff")


def is_black_block(cell: tuple[str, ...]) -> bool:
    return "▀" <= cell[0] <= "▟" and cell[1] == "000000"


@pytest.mark.parametrize(
    ("options", "difficulty"),
    [((), "STANDARD"), (("relaxed",), "RELAXED"), (("-d", "brutal"), "BRUTAL"), (("--difficulty", "Classic"), "CLASSIC")],
)
def test_the_title_shows_the_difficulty_on_white(machine: Machine, options: tuple[str, ...], difficulty: str) -> None:
    terminal = Terminal(machine, *options)
    terminal.wait_for_text(f"[ {difficulty} ]")
    terminal.wait_for_text("Space jump")
    assert terminal.screen.buffer[0][0].bg == terminal.screen.buffer[12][3].bg == "ffffff"


def test_a_run_ends_with_an_x_for_an_eye_and_resizing_changes_no_result(machine: Machine) -> None:
    terminal = Terminal(machine, "--seed", 1)
    terminal.wait_for_text("Play solo")
    terminal.send_keys(RIGHT + DOWN * 2 + " ")
    terminal.wait_for_text("█x")
    terminal.wait_for_text("LAST 00048")

    terminal.retry_keys_until("r", lambda: "pause" in terminal.read_screen(), "the run to restart")
    terminal.send_keys(" ")
    wait_until(lambda: get_runner_height(terminal) > 6, "a full jump")
    terminal.resize(120, 40)
    terminal.wait_for_text("█x")
    terminal.wait_for_text("run again")
    lines = terminal.read_screen().splitlines()
    eye_row = next(row for row, line in enumerate(lines) if "█x" in line)
    assert "▔" in lines[eye_row + 3]
    assert terminal.read_screen().count("00048") == 4
    terminal.resize(60, 20)
    terminal.wait_for_text("needs 80 x 24")


def test_with_the_kitty_protocol_a_key_is_held_until_it_is_released(machine: Machine) -> None:
    terminal = Terminal(machine, "relaxed")
    terminal.wait_for_text("Play solo")
    terminal.send_keys("\x1b[?27u\x1b[114u\x1b[114;1:3u" + DOWN)
    wait_until(lambda: get_runner_height(terminal) == 2, "a duck")
    terminal.send_keys("\x1b[1;1:3B")
    wait_until(lambda: get_runner_height(terminal) == 3, "the runner to stand")
    terminal.send_keys(DOWN)
    wait_until(lambda: get_runner_height(terminal) == 2, "a duck with no release event")
    wait_until(lambda: get_runner_height(terminal) == 3 and "Run again" not in terminal.read_screen(), "the key to time out")


@pytest.mark.parametrize("exit_trigger", ["q", "\x1b", signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGABRT])
def test_the_terminal_is_restored_on_every_kind_of_exit(machine: Machine, exit_trigger: str | signal.Signals) -> None:
    terminal = Terminal(machine)
    terminal.wait_for_text("Play solo")
    terminal.send_keys("r")
    terminal.wait_for_text("pause")
    assert not terminal.is_restored()
    if isinstance(exit_trigger, str):
        terminal.send_keys(exit_trigger)
    else:
        terminal.process.send_signal(exit_trigger)
    wait_until(lambda: terminal.read_screen() and terminal.process.poll() is not None, "the client to exit")
    assert terminal.is_restored()


def test_suspending_restores_the_terminal_and_pauses_the_run(machine: Machine) -> None:
    terminal = Terminal(machine)
    terminal.wait_for_text("Play solo")
    terminal.send_keys("r")
    terminal.wait_for_text("pause")
    terminal.process.send_signal(signal.SIGTSTP)
    wait_until(
        lambda: terminal.read_screen() and os.waitpid(terminal.process.pid, os.WUNTRACED | os.WNOHANG)[0],
        "the client to be suspended",
    )
    assert terminal.is_restored()
    terminal.process.send_signal(signal.SIGCONT)
    terminal.wait_for_text("Resume")
    assert not terminal.is_restored()


def test_a_terminal_with_blocked_output_loses_no_ticks_or_keys(machine: Machine, server: Server) -> None:
    terminal = Terminal(machine, "--join", server.address, "--mode", "survival")
    terminal.resize(400, 120)
    terminal.wait_for_text("Space jump")
    # The test stops reading here, so the pseudo-terminal's output buffer fills and stays full.
    [run] = terminal.send_keys_until(DOWN, server.export_player_runs, "the run")
    assert run["unranked"] is None and server.get_metrics()["late_inputs_total"] == 0
    terminal.wait_for_text("personal best")


def test_the_menus_lead_to_the_daily_course_the_boards_and_spectating(machine: Machine, server: Server) -> None:
    machine.start_bots(server.address, "--races", 9, input_seconds=60)
    terminal = Terminal(machine, "--join", server.address, "--mode", "survival", "-d", "brutal", "--name", "Quinn")
    terminal.wait_for_text("Space jump")
    terminal.send_keys("\x7f\x7f" + DOWN * 3 + "\r" + DOWN * 3 + "\r")
    terminal.send_keys_until("x", lambda: "daily course" in terminal.read_screen(), "the daily run")
    terminal.send_keys("\x7f\x7f")
    terminal.wait_for_text("Play solo")
    terminal.retry_keys_until(DOWN, lambda: "Leaderboards" in get_selected_item(terminal), "the selection to move")
    terminal.send_keys("\r")
    terminal.wait_for_text("all time")
    terminal.send_keys(RIGHT * 3)
    terminal.wait_for_text("1  Quinn")
    terminal.send_keys("\x7f" + UP + "\r" + DOWN * 2 + "\r")
    terminal.wait_for_text("Survival, standard")
    terminal.send_keys(DOWN * 3 + RIGHT + DOWN + "\r")
    terminal.wait_for_text("Watching")


def test_a_player_who_is_overruled_is_told_that_the_connection_was_at_fault(machine: Machine, server: Server) -> None:
    terminal = Terminal(machine, "--join", server.address)
    terminal.wait_for_text("0:01.")
    terminal.send_keys("\x1b[?27u")
    terminal.send_keys_until(DOWN, lambda: get_runner_height(terminal) == 2, "a duck")
    with server.expect_increase("late_inputs_total"):
        terminal.process.send_signal(signal.SIGSTOP)
    terminal.process.send_signal(signal.SIGCONT)
    terminal.wait_for_text("Your connection was down")


def test_an_idle_player_stays_connected_and_a_frozen_one_is_disconnected(machine: Machine) -> None:
    server = Server(machine, "--lobby", "WAIT")
    idle = Terminal(machine, "--join", server.address + "/wait", "--name", "Idle")
    idle.wait_for_text("not ready")
    [connection] = server.list_connections(idle.process.pid)
    frozen = Terminal(machine, "--join", server.address + "/wait", "--name", "Frozen")
    idle.wait_for_text("Frozen")
    frozen.process.send_signal(signal.SIGSTOP)
    wait_until(lambda: "Frozen" not in idle.read_screen(), "the seat to be freed", 60)
    frozen.process.kill()
    assert server.list_connections(idle.process.pid) == [connection]


def test_a_password_that_one_server_refused_is_not_sent_to_the_next(machine: Machine) -> None:
    usual = Server(machine, "--password", "usual", name="usual")
    other = Server(machine, "--password", "other", name="other")
    terminal = Terminal(machine, "--join", usual.address, "--password", "usual")
    terminal.wait_for_text("[bot]")
    terminal.send_keys("q")
    wait_until(lambda: terminal.read_screen() and terminal.process.poll() is not None, "the client to exit")

    terminal = Terminal(machine, "--join", other.address, "--password", "mistyped")
    terminal.wait_for_text("wrong")
    terminal.send_keys(UP + "\r")
    terminal.wait_for_text("Play solo")
    terminal.send_keys(DOWN + " ")
    terminal.wait_for_text("[bot]")


def test_the_chat_of_a_muted_player_is_hidden(machine: Machine) -> None:
    server = Server(machine, "--lobby", "TALK")
    listener = Terminal(machine, "--join", server.address + "/talk", "--name", "Quiet")
    listener.wait_for_text("not ready")
    sender = Terminal(machine, "--join", server.address + "/talk", "--name", "Loud")
    sender.wait_for_text("Quiet")
    sender.send_keys("tquite a race\r")
    listener.wait_for_text("Loud: quite a race")
    listener.send_keys(DOWN * 2 + "\r")
    listener.wait_for_text("Mute Loud")
    listener.send_keys(RIGHT + "\x7f")
    listener.wait_for_text("Just watch")
    wait_until(lambda: "quite a race" not in listener.read_screen(), "the chat message to be hidden")
