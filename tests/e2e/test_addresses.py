"""Multiple addresses, hosts without IPv6 and LAN discovery. Each test has a private network namespace."""

from programs import Machine, Server, run_in_namespaces, wait_until
from terminal import DOWN, Terminal
from test_proxy import issue_localhost_certificate


@run_in_namespaces
def test_the_source_address_of_a_reply_is_the_destination_of_the_request(machine: Machine) -> None:
    # Like a stateful firewall, accept replies only from the address that the client sent to.
    machine.filter_packets("udp sport 7465 ip saddr != 127.0.0.2 drop")
    machine.start(["stampede-server"])
    wait_until((machine.home / "server" / "server.card").exists, "the server")
    ipv6_bots = machine.start_bots("::1", "--name", "Six")
    assert machine.run_race("127.0.0.2")[0]["transport"] == "udp"
    assert '"transport":"udp"' in ipv6_bots.communicate()[0]


@run_in_namespaces
def test_a_host_name_with_unreachable_addresses_connects_and_443_is_tried_after_7465(machine: Machine) -> None:
    (hosts := machine.directory / "hosts").write_text("::1 race.test\n127.0.0.3 race.test\n127.0.0.1 race.test\n")
    machine.run("mount", "--bind", hosts, "/etc/hosts")
    # Packets to these two addresses are dropped, so each connect() would take minutes to time out.
    machine.filter_packets("ip6 daddr ::1 drop", "ip daddr 127.0.0.3 drop")
    machine.start(["stampede-server", "--port", 443])
    wait_until((machine.home / "server" / "server.card").exists, "the server")
    assert machine.run_race("race.test")[0]["transport"] == "udp"


@run_in_namespaces
def test_a_machine_with_no_ipv6_hosts_and_joins(machine: Machine) -> None:
    machine.run("ip", "-6", "address", "flush", "dev", "lo")
    server = Server(machine, "--bind", "0.0.0.0")
    machine.start(["stampede-server"])
    wait_until((machine.home / "server" / "server.card").exists, "the server")
    for address in (f"localhost:{server.port}", "localhost"):
        assert "Nobody" in machine.run("stampede-cli", "top", address)


@run_in_namespaces
def test_a_hosted_game_is_announced_and_nothing_else_is(machine: Machine) -> None:
    for command in ("link add lan type veth peer name far", "addr add 10.0.0.5/24 dev lan", "link set lan up"):
        machine.run("ip", *command.split())
    machine.run("ip", "link", "set", "far", "up")
    Server(machine, "--bind", "0.0.0.0")
    guest = Terminal(machine, "--name", "Guest")
    guest.wait_for_text("Play solo")
    guest.send_keys(DOWN * 3 + "\r" + DOWN + "\r")
    host = Terminal(machine, "--name", "Ada")
    host.wait_for_text("Play solo")
    host.send_keys(DOWN * 3 + "\r\r")
    host.wait_for_text("Invite: http://10.0.0.5:")
    guest.wait_for_text("Ada's game")
    assert guest.read_screen().count("nearby") == 1
    guest.send_keys(DOWN + "\r")
    guest.wait_for_text("1/16")
    guest.send_keys(DOWN * 4 + "\r")
    host.wait_for_text("Guest")


@run_in_namespaces
def test_certificate_authorities_are_found_without_debians_openssl_directory(machine: Machine) -> None:
    server = Server(machine, "--certificate", issue_localhost_certificate(machine))
    machine.run("mount", "--bind", machine.environment.pop("SSL_CERT_FILE"), "/etc/ssl/certs/ca-certificates.crt")
    machine.run("mount", "--types", "tmpfs", "none", "/usr/lib/ssl")
    machine.environment.pop("SSL_CERT_DIR", None)
    machine.run("stampede-cli", "top", f"localhost:{server.port}")
    assert "certified" in (machine.home / "bots" / "servers.toml").read_text()
