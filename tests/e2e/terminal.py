"""Runs stampede-tty in a pseudo-terminal, and reads its screen through a terminal emulator."""

import fcntl
import os
import pty
import select
import signal
import struct
import subprocess
import termios
from collections.abc import Callable

import pyte

from programs import Machine, Value, retry_until, wait_until

UP, DOWN, RIGHT = "\x1b[A", "\x1b[B", "\x1b[C"


class Terminal:
    def __init__(self, machine: Machine, *options: object) -> None:
        self.master, self.slave = pty.openpty()
        self.initial_modes = termios.tcgetattr(self.slave)
        self.screen = pyte.Screen(80, 24)
        self.stream = pyte.ByteStream(self.screen)
        self.output = b""
        self.parsed_length = 0
        self.set_size(80, 24)
        self.process = subprocess.Popen(
            [str(argument) for argument in (machine.get_program_path("stampede-tty"), *options)],
            env=machine.environment | {"TERM": "screen-256color", "LC_ALL": "C"},
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            text=True,
            # A new process group in this session: the kernel ignores SIGTSTP in an orphaned group.
            process_group=0,
        )
        machine.processes.append(self.process)

    def set_size(self, columns: int, rows: int) -> None:
        self.screen.resize(rows, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def resize(self, columns: int, rows: int) -> None:
        self.set_size(columns, rows)
        self.process.send_signal(signal.SIGWINCH)

    def send_keys(self, keys: str) -> None:
        os.write(self.master, keys.encode())

    def read_output(self) -> None:
        while select.select([self.master], [], [], 0)[0]:
            self.output += os.read(self.master, 65536)

    def read_screen(self) -> str:
        self.read_output()
        new_output, self.parsed_length = self.output[self.parsed_length:], len(self.output)
        # The emulator predates the kitty protocol, and would print part of its sequences.
        self.stream.feed(new_output.replace(b"\x1b[>27u\x1b[?u", b"").replace(b"\x1b[<u", b""))
        return "\n".join(self.screen.display)

    def wait_for_text(self, text: str) -> None:
        try:
            wait_until(lambda: text in self.read_screen(), f"'{text}' on the screen", 45)
        except AssertionError as error:
            raise AssertionError(f"{error}:\n{self.read_screen()}") from error

    def send_keys_until(self, keys: str, condition: Callable[[], Value | None], description: str) -> Value:
        """Sends `keys` before every poll of `condition`, like the auto-repeat of a held key."""

        def send_and_check() -> Value | None:
            self.send_keys(keys)
            return condition()

        return wait_until(send_and_check, description)

    def retry_keys_until(self, keys: str, condition: Callable[[], Value | None], description: str) -> Value:
        """Sends `keys` as separate presses until one outlasts the client's input lock and `condition` holds."""
        return retry_until(lambda: self.send_keys(keys), condition, description)

    def is_restored(self) -> bool:
        """Whether the termios modes, the alternate screen, the cursor and the keyboard protocol are all reset."""
        self.read_screen()
        mode_sequences = [(b"\x1b[?1049h", b"\x1b[?1049l"), (b"\x1b[?25l", b"\x1b[?25h"), (b"\x1b[>27u", b"\x1b[<u")]
        return termios.tcgetattr(self.slave) == self.initial_modes and all(
            self.output.rfind(enable) < self.output.rfind(disable) for enable, disable in mode_sequences
        )
