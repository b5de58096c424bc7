"""Adapters as each system lists them. All are made up, and nothing is sent to any of them."""

from types import SimpleNamespace

import ifaddr
import pytest

from scorekeeper.hosts.server import network_addresses
from scorekeeper.web.app import create_app
from scorekeeper.web.games.share import qr_codes
from scorekeeper.web.host import Host
from scorekeeper.web.server_address import ServerAddress
from tests.web.visitor import Visitor

#: Name, description and address, in the order expected. A name that ends in "!" is unplugged.
MACHINES = {
    "Linux": [
        ("wlp3s0", None, "10.0.0.23"),
        ("virbr0", None, "192.168.122.1"),
        ("lxdbr0", None, "10.0.0.1"),
        ("br-5f2a", None, "172.18.0.1"),
        ("tailscale0", None, "100.64.0.7"),
        ("enp0s31f6!", None, "192.168.1.5"),
        ("docker0!", None, "172.17.0.1"),
    ],
    "macOS": [
        ("en0", None, "172.20.10.2"),
        ("bridge100", None, "192.168.64.1"),
        ("utun4", None, "10.8.0.2"),
        ("vnic0", None, "10.211.55.2"),
        ("en5!", None, "192.168.0.9"),
    ],
    "Windows": [
        ("Wi-Fi", "Intel(R) Wi-Fi 6 AX201 160MHz", "192.168.178.40"),
        ("Ethernet 4", "Remote NDIS based Internet Sharing Device", "10.4.0.2"),
        ("Local Area Connection* 2", "Microsoft Wi-Fi Direct Virtual Adapter #2", "192.168.137.1"),
        ("Ethernet 2", "VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
        ("Ethernet 3", "TAP-Windows Adapter V9", "10.8.0.6"),
        ("vEthernet (WSL)", "Hyper-V Virtual Ethernet Adapter", "172.24.0.1"),
        ("Ethernet!", "Realtek PCIe GbE Family Controller", "192.168.0.10"),
    ],
}
EVERYWHERE = ServerAddress("0.0.0.0", 8730, network_hosts=network_addresses.network_hosts)
USELESS = [("lo", None, "127.0.0.1"), ("eth1", None, "169.254.3.3"), ("eth2", None, ("fe80::1", 0, 2))]


@pytest.fixture
def machine(monkeypatch):
    def with_fields(rows, platform="linux", host_name="Kitchen.lan", bonjour_name=""):
        adapters = [
            ifaddr.Adapter(name, description or name, [ifaddr.IP(address, 24, name)])
            for name, description, address in rows
        ]
        states = {name: SimpleNamespace(isup=not name.endswith("!")) for name, *_ in rows}
        monkeypatch.setattr(network_addresses.ifaddr, "get_adapters", lambda: adapters)
        monkeypatch.setattr(network_addresses.psutil, "net_if_stats", lambda: states)
        monkeypatch.setattr(network_addresses, "sys", SimpleNamespace(platform=platform))
        monkeypatch.setattr(network_addresses, "socket", SimpleNamespace(gethostname=lambda: host_name))
        scutil = SimpleNamespace(run=lambda *_, **__: SimpleNamespace(stdout=f"{bonjour_name}\n"))
        monkeypatch.setattr(network_addresses, "subprocess", scutil)

    return with_fields


@pytest.mark.parametrize("system", MACHINES)
def test_connected_and_real_adapters_come_first(machine, system):
    machine(USELESS + MACHINES[system][::-1])
    assert network_addresses.network_addresses() == [address for *_, address in MACHINES[system]]


@pytest.mark.parametrize(
    ("platform", "host_name", "bonjour_name", "offered"),
    [
        ("linux", "Kitchen.lan", "", ["kitchen.local"]),
        ("linux", "localhost.localdomain", "", []),
        ("win32", "PC_da_Inês", "", []),
        ("darwin", "dhcp-23.isp.example", "Anas-MacBook", ["anas-macbook.local"]),
        ("darwin", "dhcp-23.isp.example", "", []),
    ],
)
def test_the_local_name_is_the_one_announced(machine, platform, host_name, bonjour_name, offered):
    machine(MACHINES["macOS"][:1], platform, host_name, bonjour_name)
    assert EVERYWHERE.origins() == [f"http://{host}:8730" for host in ("172.20.10.2", *offered)]


def test_with_no_network_there_is_only_this_machine(machine):
    machine(USELESS)
    assert EVERYWHERE.origins() == ["http://localhost:8730"]


def test_every_other_address_has_its_own_code_folded_away(machine, services):
    machine(MACHINES["macOS"][:2])
    key = services.groups.home_key()
    page = Visitor(create_app(services, Host(EVERYWHERE))).open(f"/h/{key}/connect")
    offered = [f"http://{host}:8730/h/{key}" for host in ("172.20.10.2", "192.168.64.1", "kitchen.local")]
    assert page.text(".link a").split() == offered
    assert all(qr_codes.qr_code(link) in page.response.text for link in offered)
    assert (len(page.all(".qr")), len(page.all("details:not([open]) .qr"))) == (3, 2)


def test_a_games_other_addresses_have_a_code_to_score_and_one_to_watch(machine, services):
    machine(MACHINES["macOS"][:1])
    page = Visitor(create_app(services, Host(EVERYWHERE)))
    game = page.open_game()
    page.open(f"/g/{game['key']}/share")
    offered = [f"http://kitchen.local:8730/g/{game[key]}" for key in ("key", "watch_key")]
    assert page.text("details .link a").split() == offered
    assert all(qr_codes.qr_code(link) in page.response.text for link in offered)
