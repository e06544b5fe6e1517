"""A TCP relay on loopback with a bandwidth limit and a delay. Chromium's own throttling does not delay WebSockets."""

import asyncio
import threading
import time


class ThrottledLink:
    """Relays `port` to `target_port`. Connecting takes one round trip. TCP's slow start is not modelled."""

    def __init__(self, target_port: int, bits_per_second: float, round_trip_seconds: float) -> None:
        self.target_port = target_port
        self.bits_per_second = bits_per_second
        self.round_trip_seconds = round_trip_seconds
        self.downloaded_size = 0
        # By direction: when the link has sent everything that is queued.
        self.idle_times = {True: 0.0, False: 0.0}
        self.loop = asyncio.new_event_loop()
        self.listener = self.loop.run_until_complete(asyncio.start_server(self.relay_connection, "127.0.0.1", 0))
        self.port = self.listener.sockets[0].getsockname()[1]
        self.thread = threading.Thread(target=self.loop.run_forever)

    async def relay_bytes(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, is_download: bool) -> None:
        while chunk := await reader.read(4096):
            self.downloaded_size += len(chunk) * is_download
            sent_time = max(self.idle_times[is_download], time.monotonic()) + 8 * len(chunk) / self.bits_per_second
            self.idle_times[is_download] = sent_time
            self.loop.call_at(sent_time + self.round_trip_seconds / 2, writer.write, chunk)
        self.loop.call_at(max(self.idle_times[is_download], time.monotonic()) + self.round_trip_seconds, writer.close)

    async def relay_connection(self, client_reader: asyncio.StreamReader, client_writer: asyncio.StreamWriter) -> None:
        await asyncio.sleep(self.round_trip_seconds)
        server_reader, server_writer = await asyncio.open_connection("127.0.0.1", self.target_port)
        upload = self.relay_bytes(client_reader, server_writer, False)
        await asyncio.gather(upload, self.relay_bytes(server_reader, client_writer, True), return_exceptions=True)

    def __enter__(self) -> "ThrottledLink":
        self.thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.loop.call_soon_threadsafe(self.loop.stop)
        self.thread.join()
        self.listener.close()
        # The browser has exited, so each relay ends.
        self.loop.run_until_complete(asyncio.wait([*asyncio.all_tasks(self.loop), self.loop.create_task(asyncio.sleep(0))]))
