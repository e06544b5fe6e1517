"""Measures the desktop client under Xvfb, and the terminal client in a pseudo-terminal."""

import select
import statistics
import time

from PIL import ImageGrab

from measurement import measure_cpu_percent, read_resident_kb
from programs import Machine, Server, wait_until
from terminal import Terminal
from window import ACCENT, Display

GRAPHICS_DRIVER_MAPPINGS = ("LLVM", "_dri", "libz3", "libGL", "libgallium", "SYSV")
# Much shorter than a frame, so that polling adds little to the time measured.
PIXEL_POLL_INTERVAL = 0.005
# Long enough for the terminal client to finish writing one frame.
FRAME_WRITE_SECONDS = 0.003
RACE_WARM_UP_SECONDS = 10


def benchmark_desktop(machine: Machine) -> None:
    display = Display(machine, "1280x720")

    def is_frame_visible() -> bool:
        return ACCENT in ImageGrab.grab((640, 0, 641, 720), xdisplay=display.name).getdata()

    startup_times = []
    for _ in range(7):
        start_time = time.perf_counter()
        client = machine.start(["stampede"])
        wait_until(is_frame_visible, "the first frame", 10, PIXEL_POLL_INTERVAL)
        startup_times.append(time.perf_counter() - start_time)
        client.kill()
        client.wait()
        wait_until(lambda: not is_frame_visible(), "the window to close")
    print(f"window: first frame after {1000 * statistics.median(startup_times):.0f} ms")

    window = display.open_window()
    window.wait_for_text("Play solo")
    print(f"  a menu left open: {measure_cpu_percent(window.process.pid, 10):.1f}% of a core")
    window.close()
    server = Server(machine, "--lobby", "BIG")
    window = display.open_window("--join", server.address + "/big")
    window.wait_for_text("Ready")
    machine.start(["stampede-cli", "bots", server.address + "/big", "--count", 63])
    window.wait_for_text("63 of 64 ready")
    window.press_keys("Return")
    time.sleep(RACE_WARM_UP_SECONDS)
    pid = window.process.pid
    without_driver_mb, total_mb = read_resident_kb(pid, GRAPHICS_DRIVER_MAPPINGS) / 1024, read_resident_kb(pid) / 1024
    print(f"  64 racers: {without_driver_mb:.0f} MB without the driver's code, {total_mb:.0f} MB with it")


def benchmark_terminal(machine: Machine) -> None:
    server = Server(machine)
    start_time = time.perf_counter()
    client = Terminal(machine, "--join", server.address)
    wait_until(lambda: client.read_screen().strip(), "the first frame")
    print(f"terminal: first frame after {1000 * (time.perf_counter() - start_time):.0f} ms")
    client.wait_for_text("0:04.")
    initial_byte_count = len(client.output)
    frame_count = 0

    def wait_for_frame() -> None:
        """Presses Space and counts the next burst of output as one frame."""
        nonlocal frame_count
        client.send_keys(" ")
        frame_count += len(select.select([client.master], [], [], 1)[0])
        time.sleep(FRAME_WRITE_SECONDS)
        client.read_output()

    cpu_percent = measure_cpu_percent(client.process.pid, 15, wait_for_frame)
    kb_per_second = (len(client.output) - initial_byte_count) / 15_000
    print(
        f"  a race of 8 at 80 x 24: {frame_count / 15:.1f} frames a second, {cpu_percent:.1f}% of a core, "
        f"{kb_per_second:.1f} KB/s"
    )
