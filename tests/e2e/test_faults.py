"""Races under faults: malformed traffic, and clients or servers that are killed or frozen."""

import random
import signal
import socket
import time

from programs import Machine, Server, collect_runs

SERVER_STALL_SECONDS = 5
# How long the server simulates a frozen client's runner with no keys. The client is overruled only if it pressed
# a key in that interval. Later in a course the autopilot can go 4 s without one, so the interval must include the
# first obstacle, for which it presses a key by 4.4 s into the race.
MISSED_INPUT_SECONDS = 3


def test_malformed_traffic_and_stalled_connections_do_not_affect_a_race(machine: Machine, server: Server) -> None:
    bots = machine.start_bots(server.address, "--count", 2)
    server.wait_for_race()
    generator = random.Random(1)
    stalled_connections = [socket.create_connection(("127.0.0.1", server.port)) for _ in range(50)]
    upgrade = b"GET /play HTTP/1.1\r\nHost: x\r\nConnection: upgrade\r\nUpgrade: websocket\r\n"
    upgrade += b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
    with socket.socket(type=socket.SOCK_DGRAM) as udp:
        for prefix in [b"", b"\x16\x03\x01", b"GET /", upgrade] * 100:
            udp.sendto(generator.randbytes(generator.randrange(1500)), ("127.0.0.1", server.port))
            with socket.create_connection(("127.0.0.1", server.port)) as tcp:
                tcp.sendall(prefix + generator.randbytes(generator.randrange(3000)))
    assert [run["overruled"] for run in collect_runs(bots)] == [False, False]
    assert server.get_metrics()["datagrams_dropped_total"] > 100
    for connection in stalled_connections:
        connection.settimeout(20)
        assert connection.recv(1) == b"", "the server must close a connection that sends nothing"


def test_a_killed_client_regains_its_seat_and_a_frozen_one_resumes_its_run(machine: Machine, server: Server) -> None:
    killed_client = machine.start(["stampede-cli", "bots", server.address, "--json", "--skill", 100])
    server.wait_until_running()
    killed_client.kill()
    killed_client.wait()
    # The second client has taken over the seat once it has sent about a second's worth of input.
    with server.expect_increase("datagrams_received_total", 30):
        frozen_client = machine.start(["stampede-cli", "bots", server.address, "--json", "--skill", 100])
    with server.expect_increase("late_inputs_total"):
        frozen_client.send_signal(signal.SIGSTOP)
    server.wait_for_updates(MISSED_INPUT_SECONDS)
    frozen_client.send_signal(signal.SIGCONT)
    [run] = collect_runs(frozen_client)
    assert run["overruled"] and run["time_ms"] < 66_000
    assert [stored["run_id"] for stored in server.export_player_runs()] == [run["run_id"]]


def test_a_stall_of_the_server_overrules_nobody(machine: Machine, server: Server) -> None:
    bots = machine.start_bots(server.address, "--count", 48, input_seconds=16)
    server.wait_until_running()
    server.wait_for_updates(3)
    server.process.send_signal(signal.SIGSTOP)
    time.sleep(SERVER_STALL_SECONDS)
    server.process.send_signal(signal.SIGCONT)
    assert [run["overruled"] for run in collect_runs(bots)] == [False] * 48
    assert server.get_metrics()["late_inputs_total"] == 0
