"""CA-signed certificates, and races through the reverse proxies nginx and Caddy."""

import ssl
from collections.abc import Callable
from pathlib import Path

import pytest

from game_page import open_game_page
from programs import ROOT, Machine, Server, find_free_port, is_listening, wait_until


def issue_localhost_certificate(machine: Machine) -> Path:
    """Returns a PEM file with a new key and certificate, signed by a CA that `machine` trusts through SSL_CERT_FILE."""
    authority = machine.directory / "authority.pem"
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes".split()
    if not authority.exists():
        machine.run(*request, "-subj", "/CN=Tests", "-keyout", f"{authority}.key", "-out", authority)
        machine.environment["SSL_CERT_FILE"] = str(authority)
    key_and_certificate = machine.run(
        *request, "-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost", "-CA", authority,
        "-CAkey", f"{authority}.key", "-keyout", "-",
    )
    (file := machine.directory / "localhost.pem").write_text(key_and_certificate)
    return file


def start_nginx(machine: Machine, server: Server) -> str:
    port = find_free_port()
    certificate = issue_localhost_certificate(machine)
    temp_path_directives = "".join(f"{kind}_temp_path .;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (machine.directory / "nginx.conf").write_text(
        f"""daemon off; master_process off; pid nginx.pid; events {{}}
        http {{ access_log off; {temp_path_directives} server {{
            listen 127.0.0.1:{port} ssl;
            ssl_certificate {certificate}; ssl_certificate_key {certificate};
            location / {{
                proxy_pass http://{server.address};
                proxy_http_version 1.1;
                proxy_set_header Upgrade $http_upgrade;
                proxy_set_header Connection $http_connection;
                proxy_set_header Host $http_host;
                proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
                proxy_set_header X-Forwarded-Proto $scheme;
        }} }} }}"""
    )
    machine.start(["nginx", "-p", machine.directory, "-c", "nginx.conf", "-e", "stderr"])
    wait_until(lambda: is_listening(port), "nginx")
    return f"localhost:{port}"


def start_caddy(machine: Machine, server: Server) -> str:
    """Runs the Caddyfile of the compose file. For localhost, Caddy is its own certificate authority."""
    port = find_free_port()
    local_options = f"{{\nadmin off\nskip_install_trust\ndefault_bind 127.0.0.1\nhttp_port {find_free_port()}\n"
    caddyfile = machine.directory / "Caddyfile"
    caddyfile.write_text((ROOT / "docker/Caddyfile").read_text().replace("{\n", local_options, 1))
    machine.environment |= {"STAMPEDE_DOMAIN": f"localhost:{port}", "STAMPEDE_UPSTREAM": server.address}
    machine.environment |= {"XDG_DATA_HOME": str(machine.directory), "XDG_CONFIG_HOME": str(machine.directory)}
    with (log_file := machine.directory / "caddy.log").open("w") as log:
        machine.start(["caddy", "run", "--config", caddyfile], log)
    wait_until(lambda: "certificate obtained" in log_file.read_text(), "Caddy's certificate")
    return f"localhost:{port}"


@pytest.mark.parametrize("start_proxy", [start_nginx, start_caddy])
def test_the_browser_game_works_behind_a_proxy(machine: Machine, start_proxy: Callable[[Machine, Server], str]) -> None:
    server = Server(machine, "--trusted-proxy", "127.0.0.1", "--lobby", "TEAM:survival")
    origin = "https://" + start_proxy(machine, server)
    with open_game_page("--ignore-certificate-errors") as page:
        page.browser.get(origin + "/play/team?name=Ada")
        page.wait_for_text(origin + "/play/TEAM")
        page.click_button("Ready")
        page.wait_for_text("Race again")
        assert page.list_errors() == []
    assert [run["name"] for run in wait_until(server.export_player_runs, "the run")] == ["Ada"]


def test_races_work_through_an_http_only_proxy(machine: Machine, server: Server) -> None:
    proxy = start_nginx(machine, server)
    assert "--public-address localhost" in machine.expect_error("stampede-cli", "bots", proxy)
    wait_until(lambda: "--trusted-proxy 127.0.0.1" in server.read_log(), "the server to name the missing setting")

    server.stop()
    server.options = ("--public-address", proxy, "--trusted-proxy", "127.0.0.1")
    server.start()
    runs = machine.run_race(f"https://{proxy}/", "--count", 2)
    assert [(run["transport"], run["overruled"]) for run in runs] == [("websocket", False)] * 2


def test_rate_limits_use_forwarded_addresses_only_from_a_trusted_proxy(machine: Machine) -> None:
    for options, is_trusted in ((("--trusted-proxy", "127.0.0.0/8"), True), ((), False)):
        server = Server(machine, "--password", "secret", *options)
        wrong_credentials = {"Authorization": "Basic eDp4"}
        for _ in range(20):
            assert server.request("/", wrong_credentials | {"X-Forwarded-For": "192.0.2.1"})[0] == 401
        assert server.request("/", wrong_credentials | {"X-Forwarded-For": "192.0.2.1"})[0] == 429
        assert server.request("/", wrong_credentials | {"X-Forwarded-For": "192.0.2.2"})[0] == (401 if is_trusted else 429)
        server.stop()


def test_a_renewed_certificate_is_reloaded_and_players_keep_their_identity(machine: Machine, server: Server) -> None:
    localhost_address = f"localhost:{server.port}"
    machine.run_race(localhost_address)
    server.stop()
    server.options = ("--certificate", issue_localhost_certificate(machine))
    server.start()
    old_certificate = ssl.get_server_certificate(("localhost", server.port))
    machine.run("stampede-cli", "top", localhost_address)

    issue_localhost_certificate(machine)
    wait_until(lambda: ssl.get_server_certificate(("localhost", server.port)) != old_certificate, "the new certificate")
    machine.run_race(localhost_address)
    assert len({run["player_id"] for run in server.export_player_runs()}) == 1

    server.stop()
    server.options = ()
    server.start()
    assert "no longer shows a valid certificate" in machine.expect_error("stampede-cli", "top", localhost_address)
