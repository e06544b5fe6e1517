"""Runs the desktop client under Xvfb, sends it input events and reads its pixels."""

import re
import signal
from pathlib import Path

from PIL import Image, ImageChops, ImageGrab

from programs import ROOT, Machine, wait_until

Colour = tuple[int, int, int]
Box = tuple[int, int, int, int]

INK: Colour = (0x1B, 0x15, 0x30)
FOREGROUND: Colour = (0xFF, 0xF6, 0xE5)
MUTED: Colour = (0xB3, 0xA8, 0xD1)
ACCENT: Colour = (0xFF, 0xC8, 0x3D)
CACTUS: Colour = (0x1F, 0x8A, 0x44)
# The runner of the first window, and that of a second client.
RED: Colour = (0xEE, 0x3B, 0x3B)
BLUE: Colour = (0x34, 0x78, 0xF6)
# A banner has two colours.
TEXT_COLOURS: list[tuple[Colour, ...]] = [(FOREGROUND, ACCENT), (MUTED,), (INK,)]
GLYPHS = {
    character[-1]: (rows.split() + ["....."] * 7)[:7]
    for character, rows in re.findall(r"\{U'(\\?.)', \"([#. ]*)\"\}", (ROOT / "common/art/font.cpp").read_text())
}


def make_colour_mask(image: Image.Image, *colours: Colour) -> Image.Image:
    """Returns a mask that is 255 where `image` equals one of `colours`, and 0 elsewhere."""
    mask = Image.new("L", image.size)
    for colour in colours:
        red, green, blue = ImageChops.difference(image, Image.new("RGB", image.size, colour)).split()
        mask = ImageChops.lighter(mask, ImageChops.lighter(red, ImageChops.lighter(green, blue)).point([255] + [0] * 255))
    return mask


def find_text(image: Image.Image, text: str, scale: int) -> tuple[int, int] | None:
    """Returns the top left (x, y) of `text` in the game's bitmap font, magnified by `scale`, or None."""
    rows = [".".join(GLYPHS[character][row] for character in text) for row in range(7)]
    expected_rows = [b"".join((b"\xff" if cell == "#" else b"\0") * scale for cell in row) for row in rows]
    stride = image.width * scale
    for colours in TEXT_COLOURS:
        pixels = make_colour_mask(image, *colours).tobytes()
        for middle_row_match in re.finditer(re.escape(expected_rows[3]), pixels):
            top = middle_row_match.start() - 3 * stride
            if all(pixels.startswith(row, top + index * stride) for index, row in enumerate(expected_rows)):
                return top % image.width, top // image.width
    return None


class Display:
    def __init__(self, machine: Machine, resolution: str = "1280x1440") -> None:
        self.machine = machine
        xvfb = machine.start(["Xvfb", "-displayfd", 1, "-screen", 0, f"{resolution}x24", "-nolisten", "tcp", "-noreset"])
        assert xvfb.stdout
        self.name = ":" + xvfb.stdout.readline().strip()
        machine.environment |= {"DISPLAY": self.name, "ALSOFT_DRIVERS": "null"}
        # For the sanitizers: Mesa's software driver races between its own threads, and leaks as it is unloaded.
        # The same screens are checked for leaks in the terminal.
        machine.environment |= {"LP_NUM_THREADS": "0", "ASAN_OPTIONS": "detect_leaks=0"}
        self.windows: list[Window] = []

    def run_xdotool(self, *command: object) -> str:
        return self.machine.start(["xdotool", *command]).communicate(timeout=30)[0]

    def open_window(self, *options: object) -> "Window":
        for profile, colour in (("default", "red"), ("2", "blue")):
            settings = self.machine.home / "profiles" / profile / "settings.toml"
            if not settings.exists():
                settings.parent.mkdir(parents=True, exist_ok=True)
                # Xvfb renders in software, and two windows at the full frame rate would starve the test of CPU.
                settings.write_text(f"frame_rate = 20\ncolour = '{colour}'\nhat = 'none'\n")
        self.windows.append(Window(self, options))
        return self.windows[-1]


class Window:
    def __init__(self, display: Display, options: tuple[object, ...]) -> None:
        self.display = display
        self.process = display.machine.start(["stampede", *options])
        other_ids = {window.id for window in display.windows if window.process.poll() is None}
        new_ids = wait_until(
            lambda: set(display.run_xdotool("search", "--onlyvisible", "--name", "^Stampede$").split()) - other_ids,
            "a window",
        )
        self.id: str = new_ids.pop()
        self.top = 720 * len(other_ids)
        display.run_xdotool("windowmove", self.id, 0, self.top)
        self.resize(800, 600)

    def resize(self, width: int, height: int) -> None:
        self.box: Box = (0, self.top, width, self.top + height)
        self.pixel_scale = min(width // 400, height // 300)
        self.display.run_xdotool("windowsize", "--sync", self.id, width, height)
        wait_until(self.has_frame_at_current_size, "a frame at the new size")

    def has_frame_at_current_size(self) -> bool:
        """Looks for the edge between the light track and the dark ground, in the last column."""
        image = self.capture_image().convert("L")
        edge = image.height - max(image.height // 6, 58 * self.pixel_scale) + 6 * self.pixel_scale
        above, below = image.crop((image.width - 1, edge - 1, image.width, edge + 1)).tobytes()
        return above - below > 50

    def send_input(self, *command: object) -> None:
        self.display.run_xdotool("windowfocus", "--sync", self.id, *command)

    def press_keys(self, *keys: str) -> None:
        self.send_input("key", "--delay", 60, *keys)

    def click_text(self, text: str) -> None:
        self.click_at(*self.wait_for_text(text))

    def click_at(self, x: int, y: int) -> None:
        """Clicks just inside the text whose top left corner is at (`x`, `y`) in the window."""
        self.send_input("mousemove", x + 4, self.top + y + 4, "click", 1)

    def capture_image(self) -> Image.Image:
        return ImageGrab.grab(self.box, xdisplay=self.display.name)

    def locate_text(self, text: str, scale: int = 0) -> tuple[int, int] | None:
        """`scale` is screen pixels per font pixel, and 0 means that of ordinary text."""
        assert self.process.poll() is None, self.process.communicate()
        return find_text(self.capture_image(), text, scale or self.pixel_scale)

    def wait_for_text(self, text: str, scale: int = 0) -> tuple[int, int]:
        try:
            return wait_until(lambda: self.locate_text(text, scale), f"'{text}' on the screen", 45)
        except AssertionError as error:
            self.capture_image().save(file := Path(self.display.machine.directory, "screen.png"))
            raise AssertionError(f"{error}; see {file}") from error

    def wait_for_banner(self, text: str) -> None:
        self.wait_for_text(text, (self.box[3] - self.top) // 60)

    def close(self) -> str:
        """Terminates the client, asserts that it exits with status 0, and returns its standard error."""
        self.process.send_signal(signal.SIGTERM)
        _, stderr = self.process.communicate(timeout=20)
        assert self.process.returncode == 0, stderr
        return stderr
