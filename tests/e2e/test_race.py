"""Bots race on a server, and their runs appear on the leaderboard."""

from programs import Machine, Server, collect_runs


def test_runs_are_stored_verify_and_survive_a_restart(machine: Machine, server: Server) -> None:
    sprint_bots = machine.start(["stampede-cli", "bots", server.address, "--json", "--count", 2, "--name", "Sprinter"])
    survival_runs = machine.run_race(server.address, "--count", 10, "--races", 2, "--difficulty", "BRUTAL")
    sprint_runs = collect_runs(sprint_bots)
    assert len(survival_runs) == 20 and len({run["seed"] for run in survival_runs}) >= 4
    assert sprint_runs[0]["seed"] == sprint_runs[1]["seed"]

    for _ in range(2):
        for run in survival_runs + sprint_runs:
            assert run["transport"] == "udp" and not run["overruled"]
            stored = server.get_api(f"/runs/{run['run_id']}")
            assert all(stored[field] == run[field] for field in ("name", "seed", "score", "time_ms", "ticks", "place"))
            (file := machine.directory / "run.stampede").write_bytes(server.get(f"/api/v1/runs/{run['run_id']}/replay"))
            assert f"seed {run['seed']}" in machine.run("stampede-cli", "verify", file)
        board = server.get_api("/leaderboard?mode=sprint&difficulty=standard&players=bots")["entries"]
        assert [entry["time_ms"] for entry in board] == sorted(run["time_ms"] for run in sprint_runs)
        assert server.get_api("/leaderboard?mode=sprint&difficulty=standard&players=humans")["entries"] == []
        assert board[0]["run_id"] in machine.run("stampede-cli", "top", server.address, "--players", "bots")
        server.stop()
        server.start()

    file.write_bytes(file.read_bytes()[:-1])
    assert "cut off" in machine.expect_error("stampede-cli", "verify", file)


def test_lobbies_on_several_threads_each_get_their_own_datagrams(machine: Machine) -> None:
    server = Server(machine, "--threads", 3)
    runs = machine.run_race(f"LocalHost:{server.port}", "--count", 40)
    assert len(runs) == 40 and all(run["transport"] == "udp" and not run["overruled"] for run in runs)
    server.stop()
