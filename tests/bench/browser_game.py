"""Measures the browser game in Chromium."""

import statistics

from game_page import GamePage, open_game_page
from programs import Machine, Server
from throttled_link import ThrottledLink

LINK_BITS_PER_SECOND = 10_000_000
LINK_ROUND_TRIP_SECONDS = 0.05
LOAD_COUNT = 7
CPU_SLOWDOWN = 4
MEASURED_FRAME_COUNT = 1200

RECORD_COUNTDOWN = """new MutationObserver(() => {
    const announcement = document.getElementById("announcement")?.textContent ?? "";
    if (/^[123] /.test(announcement)) window.countdownTime ??= performance.now();
}).observe(document, { subtree: true, childList: true });"""
# Records the timestamp of each frame, and the time that the game's callback took.
RECORD_FRAMES = """window.frameRecords = [];
const requestFrame = requestAnimationFrame;
window.requestAnimationFrame = (callback) => requestFrame((timestamp) => {
    const start = performance.now();
    callback(timestamp);
    frameRecords.push([timestamp, performance.now() - start]);
});"""


def measure_first_load(machine: Machine) -> None:
    server = Server(machine)
    load_times: list[float] = []
    sizes = []
    for index in range(LOAD_COUNT):
        with ThrottledLink(server.port, LINK_BITS_PER_SECOND, LINK_ROUND_TRIP_SECONDS) as link, open_game_page() as page:
            page.run_before_load(RECORD_COUNTDOWN)
            # Another difficulty each time, so that no earlier player's lobby is already counting down.
            difficulty = ("standard", "relaxed", "brutal", "classic")[index % 4]
            page.browser.get(f"http://127.0.0.1:{link.port}/play?name=Player{index}&difficulty={difficulty}")
            page.wait_until_true("window.countdownTime", poll_interval=0.5)
            load_times.append(page.evaluate("countdownTime"))
            sizes.append(link.downloaded_size)
    print(f"browser: {max(sizes) / 1000:.0f} KB transferred; from the link to a countdown "
          f"{statistics.median(load_times):.0f} ms (median of {LOAD_COUNT}; at most {max(load_times):.0f})")


def record_frames(page: GamePage) -> str:
    page.evaluate("frameRecords.length = 0")
    page.wait_until_true(f"frameRecords.length >= {MEASURED_FRAME_COUNT}", poll_interval=2)
    timestamps, durations = zip(*page.evaluate("frameRecords")[:MEASURED_FRAME_COUNT])
    intervals = [later - earlier for earlier, later in zip(timestamps, timestamps[1:])]
    dropped_count = sum(max(round(interval * 60 / 1000) - 1, 0) for interval in intervals)
    return (f"{dropped_count} frames dropped among {len(timestamps)}; script {statistics.median(durations):.1f} ms a frame, "
            f"p99 {statistics.quantiles(durations, n=100)[98]:.1f} ms")


def measure_frames(machine: Machine, width: int, height: int, renderer: str) -> None:
    server = Server(machine, "--lobby", "FULL", name=f"server-{width}-{renderer}")
    with open_game_page("--enable-unsafe-swiftshader") as page:
        if renderer == "WebGL":
            page.pretend_to_have_gpu()
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        page.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        page.run_before_load(RECORD_FRAMES)
        page.browser.get(f"http://{server.address}/play/FULL?name=Player")
        page.click_button("Just watch")
        bots = machine.start(["stampede-cli", "bots", server.address + "/FULL", "--count", 64, "--skill", 60])
        server.wait_until_running()
        page.browser.execute_cdp_cmd("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
        summary = record_frames(page)
    print(f"browser: 64 racers at {width} x {height} by {renderer}, {CPU_SLOWDOWN} times throttled: {summary}")
    bots.terminate()
    server.stop()


def benchmark_browser(machine: Machine) -> None:
    measure_first_load(machine)
    for width, height, renderer in ((390, 760, "software"), (1280, 720, "software"), (390, 760, "WebGL")):
        measure_frames(machine, width, height, renderer)
