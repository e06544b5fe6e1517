"""The desktop client under Xvfb, driven by input events."""

from PIL import Image

from programs import Machine, Server, retry_until, wait_until
from terminal import Terminal
from window import BLUE, CACTUS, RED, Display, Window, make_colour_mask

# Regions of an 800 x 600 window: the runner and its one rival high in a jump, and the obstacles ahead.
JUMP_APEX_BOX = (245, 300, 300, 400)
RIVAL_JUMP_APEX_BOX = (260, 200, 380, 340)
OBSTACLE_BOX = (330, 428, 800, 486)


def is_jumping(window: Window) -> bool:
    return make_colour_mask(window.capture_image().crop(JUMP_APEX_BOX), RED).getbbox() is not None


def is_rival_jumping(window: Window) -> bool:
    return make_colour_mask(window.capture_image().crop(RIVAL_JUMP_APEX_BOX), RED, BLUE).getbbox() is not None


def capture_obstacle_mask(window: Window) -> Image.Image:
    return make_colour_mask(window.capture_image().crop(OBSTACLE_BOX), CACTUS)


def test_two_windows_race_the_same_obstacles_and_agree_with_the_server(machine: Machine, display: Display) -> None:
    server = Server(machine, "--lobby", "DUEL:survival")
    ada = display.open_window("--join", server.address + "/duel", "--name", "Ada")
    bo = display.open_window("--join", server.address + "/duel", "--name", "Bo")
    bo.wait_for_text("'default' is in use")
    ada.wait_for_text("Bo")
    ada.press_keys("Return")
    bo.press_keys("Return")
    ada.wait_for_banner("1")

    for jumper, observer in ((ada, bo), (bo, ada)):
        jumper.send_input("keydown", "space")
        wait_until(lambda: is_rival_jumping(observer), "the rival's jump to be drawn")
        jumper.send_input("keyup", "space")
        wait_until(lambda: not is_rival_jumping(observer), "the landing")

    # Both collide with the first cactus, so both windows stop at the same scroll position.
    ada.wait_for_banner("OUT")
    masks = [capture_obstacle_mask(window) for window in (ada, bo)]
    assert masks[0].getbbox() and masks[0].tobytes() == masks[1].tobytes()

    wait_until(lambda: len(server.export_player_runs()) == 2, "both runs")
    entries = server.get_api("/leaderboard?mode=survival")["entries"]
    for window, name in ((ada, "Ada"), (bo, "Bo")):
        run = server.get_api("/runs/" + next(entry["run_id"] for entry in entries if entry["name"] == name))
        window.wait_for_text(f"{['1st', '2nd'][run['place'] - 1]} of 2 · {run['score']} · personal best!")
        assert window.close() == ""
    assert len({run["seed"] for run in server.export_player_runs()}) == 1


def test_solo_play_pauses_ends_restarts_and_keeps_its_scores(machine: Machine, display: Display) -> None:
    # No audio device is available.
    machine.environment["ALSOFT_DRIVERS"] = "none"
    window = display.open_window("--seed", 1)
    window.wait_for_text("[ STANDARD ]")
    window.press_keys("Right")
    window.wait_for_text("[ BRUTAL ]")
    window.press_keys("Down", "Down", "space")
    window.send_input("keydown", "Up")
    wait_until(lambda: is_jumping(window), "a jump")
    window.send_input("keyup", "Up")
    window.press_keys("p")
    window.wait_for_banner("PAUSED")
    window.press_keys("p")
    window.wait_for_banner("GAME OVER")
    retry_until(lambda: window.press_keys("r"), lambda: window.locate_text("P pause"), "the run to restart")
    assert window.close() == ""

    window = display.open_window()
    window.wait_for_text("LAST 000")
    window.click_text("Replays")
    window.click_text("Survival, brutal · best")
    window.wait_for_text("JUMP")


def test_the_menus_lead_to_a_server_a_lobby_a_board_and_a_ghost(machine: Machine, display: Display) -> None:
    server = Server(machine, "--password", "open sesame")
    machine.run_race(server.address, "--password", "open sesame")
    window = display.open_window("--mode", "survival")
    window.click_text("More ways to play")
    window.click_text("Join a server")
    clipboard = machine.directory / "clipboard"
    clipboard.write_text(f"http://{server.address}/boards?mode=sprint\n")
    machine.start(["xclip", "-quiet", "-selection", "clipboard", clipboard])
    wait_until(lambda: machine.start(["xclip", "-o", "-selection", "clipboard"]).wait() == 0, "the clipboard")
    window.wait_for_text("Address")
    window.press_keys("ctrl+v", "Return")
    window.wait_for_text("needs a password")
    window.send_input("type", "open sesame\r")
    window.wait_for_text("Create a lobby")
    window.click_text("Quick race")
    window.wait_for_text("[bot]")
    window.press_keys("Escape", "Escape")

    window.click_text("Create a lobby")
    window.click_text("Seats")
    window.press_keys("Up", "Up", "Up", "Return")
    window.wait_for_text(f"Invite: http://{server.address}/play/")
    window.press_keys("t")
    window.send_input("type", "hello there\r")
    window.wait_for_text(": hello there")
    window.press_keys("Escape", "Escape", "Escape")

    window.click_text("Leaderboards")
    # Keys, because the menu moves when its first page arrives.
    window.wait_for_text("Players")
    window.press_keys(*["Down"] * 4, "Return")
    window.click_text("Bot-1")
    window.click_text("Race its ghost")
    window.wait_for_text("Bot-1 [ghost]")
    server.stop()
    window.wait_for_text("The server has been stopped")
    server.start()
    button_position = window.wait_for_text("Try again")
    retry_until(lambda: window.click_at(*button_position), lambda: not window.locate_text("Try again"), "a reconnection")
    window.wait_for_text("Bot-1 [ghost]")


def test_letter_keys_work_on_french_and_russian_layouts(machine: Machine, display: Display) -> None:
    # The X11 key codes of P and R in a QWERTY layout.
    pause_key, restart_key = "33", "27"
    for layout in ("fr", "ru"):
        # The first key press activates the XTEST keyboard, which would reset the layout.
        display.run_xdotool("key", "shift")
        machine.run("setxkbmap", layout)
        window = display.open_window()
        window.wait_for_text("Play solo")
        window.press_keys(restart_key)
        window.wait_for_text("P pause")
        for _ in range(2):
            window.press_keys(pause_key)
            window.wait_for_banner("PAUSED")
            window.press_keys(pause_key)
            window.wait_for_text("P pause")
        window.close()


def test_sounds_are_played_unless_muted(machine: Machine, display: Display) -> None:
    recording = machine.directory / "sound.wav"
    (settings := machine.directory / "alsoft.conf").write_text(f"[wave]\nfile={recording}\n")
    machine.environment |= {"ALSOFT_DRIVERS": "wave", "ALSOFT_CONF": str(settings)}
    for muted in (False, True):
        recording.unlink(missing_ok=True)
        window = display.open_window()
        window.wait_for_text("Play solo")
        window.press_keys(*["m"] * muted, "r", "space")
        window.wait_for_banner("GAME OVER")
        window.close()
        assert (recording.exists() and any(recording.read_bytes()[100:])) != muted


def test_the_scene_scales_to_fill_a_resized_window(display: Display) -> None:
    window = display.open_window()
    window.resize(1280, 1000)
    window.wait_for_banner("STAMPEDE")
    assert window.pixel_scale == 3 and window.locate_text("Play solo")


def test_a_terminal_races_a_window(machine: Machine, display: Display) -> None:
    server = Server(machine, "--lobby", "DUEL:survival")
    window = display.open_window("--join", server.address + "/duel", "--name", "Ada")
    window.wait_for_text("not ready")
    terminal = Terminal(machine, "--join", server.address + "/duel", "--name", "恐竜e\u0301")
    terminal.wait_for_text("Ada")
    terminal.send_keys("\r")
    window.press_keys("Return")
    terminal.wait_for_text("Space jump")
    terminal.send_keys_until(" ", lambda: terminal.read_screen() and is_rival_jumping(window), "the terminal's jump")
    terminal.wait_for_text("personal best")
    window.wait_for_text("no key was pressed")
    runs = {run["name"]: run for run in server.export_player_runs()}
    assert runs["恐竜é"]["race_id"] == runs["Ada"]["race_id"]
    assert f"of 2 · {runs['恐竜é']['score']} " in terminal.read_screen()
