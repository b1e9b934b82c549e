"""Every request here goes to the server that the test starts on loopback. Only its headers vary."""

import http.client
import mimetypes
import socket
from types import SimpleNamespace
from urllib.parse import urlsplit

import ifaddr
import pytest
from websockets.exceptions import ConnectionClosedError, InvalidStatus

from rulewright.diagnostics import UsageError
from rulewright.web import addresses as own_addresses
from rulewright.web.guard import BODY_LIMIT
from rulewright.web.serving import Listener
from rulewright.web.tokens import same_token
from support.tables import PATIENCE, Served, dial


@pytest.fixture(scope="module")
def served():
    with Served("rickety_bridge") as served:
        yield served


def fetch(link, method="GET", **headers):
    address = urlsplit(link)
    connection = http.client.HTTPConnection(address.hostname, address.port, timeout=PATIENCE)
    connection.request(method, address.path, headers={key.replace("_", "-"): text for key, text in headers.items()})
    response = connection.getresponse()
    response.text = response.read().decode()
    connection.close()
    return response


def test_it_listens_on_loopback_alone(served):
    assert served.listener.socket.getsockname()[0] == "127.0.0.1"


def test_tokens_are_long_and_each_seats_own(served):
    tokens = served.table.settings.tokens
    assert len(set(tokens.values())) == len(tokens) == 4
    assert min(map(len, tokens.values())) >= 22
    assert not same_token("é\ud800", tokens["gm"])


@pytest.mark.parametrize("path", ["/", "/seat/gm", "/seat/", "/seat/%C3%A9", "/static/nothing.js"])
def test_an_address_with_no_token_leads_to_no_seat(served, path):
    response = fetch(served.listener.url + path)
    assert response.status == 404 and "Ask the GM" in response.text
    assert [token in response.text for token in served.table.settings.tokens.values()] == [False] * 4


def test_a_token_that_is_nearly_right_is_wrong(served):
    assert fetch(served.link("bram")[:-1]).status == 404
    with pytest.raises(InvalidStatus, match="403"), dial(served.link("bram") + "x"):
        pass


@pytest.mark.parametrize("host", ["table.example", "localhost.example:80", "127.0.0.1.example", "192.0.2.9", ""])
def test_a_foreign_host_is_refused(served, host):
    assert fetch(served.link("gm"), host=host).status == 403


@pytest.mark.parametrize("host", ["localhost:9", "LOCALHOST", "[::1]:9", "[::1]"])
def test_any_name_for_loopback_will_do(served, host):
    assert fetch(served.link("gm"), host=host).status == 200


@pytest.mark.parametrize("origin", ["http://table.example", "null", "http://127.0.0.1:9", "https://127.0.0.1"])
def test_a_foreign_origin_is_refused(served, origin):
    assert fetch(served.link("gm"), origin=origin).status == 403
    with pytest.raises(InvalidStatus, match="403"), dial(served.link("gm"), origin=origin):
        pass


def test_its_own_origin_is_let_in(served):
    assert fetch(served.link("gm"), origin=served.listener.url).status == 200


def test_a_body_has_a_limit(served):
    assert fetch(served.link("gm"), "POST", content_length=str(BODY_LIMIT + 1)).status == 413
    assert fetch(served.link("gm"), "POST", content_length=str(BODY_LIMIT)).status == 405
    assert fetch(served.link("gm"), "POST", transfer_encoding="chunked").status == 413


def test_so_has_a_message(served):
    [bram] = served.sit("bram")
    with pytest.raises(ConnectionClosedError, match="message too big"):
        bram.ask("ping", padding="x" * BODY_LIMIT)


def test_every_answer_carries_the_policy(served):
    url = served.listener.url
    for response in (fetch(served.link("gm")), fetch(url), fetch(f"{url}/table/main.js"), fetch(url, host="x.example")):
        policy = response.headers["content-security-policy"]
        assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
        assert response.headers["x-content-type-options"] == "nosniff"
        assert response.headers["cache-control"] == "no-store"


def test_the_policy_names_the_socket_for_older_safari(served):
    policy = fetch(served.link("gm")).headers["content-security-policy"]
    assert f"connect-src 'self' ws://127.0.0.1:{served.listener.port};" in policy
    assert "x.example" not in fetch(served.link("gm"), host="x.example").headers["content-security-policy"]


def test_scripts_keep_their_type_where_the_system_calls_them_text():
    mimetypes.add_type("text/plain", ".js")
    with Served("rickety_bridge") as served:
        assert fetch(f"{served.listener.url}/table/main.js").headers["content-type"].startswith("text/javascript")


def test_only_the_gm_is_given_qr_codes(served):
    assert "<svg" in fetch(served.link("gm") + "/qr/bram").text
    assert fetch(served.link("gm") + "/qr/troll").status == 404
    assert fetch(served.link("bram") + "/qr/gm").status == 404


@pytest.mark.parametrize(
    ("addresses", "best"),
    [
        (["127.0.0.1", "172.17.0.1", "10.8.0.2", ("fe80::1", 0, 2), "192.168.1.20"], "192.168.1.20"),
        (["127.0.0.1", "169.254.3.3", "172.20.10.2"], "172.20.10.2"),
        (["127.0.0.1"], "127.0.0.1"),
    ],
)
def test_with_no_default_route_links_use_the_home_networks_address(monkeypatch, addresses, best):
    adapters = [SimpleNamespace(ips=[SimpleNamespace(ip=each)]) for each in addresses]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(own_addresses, "_default_route_address", lambda: None)
    assert own_addresses.network_addresses()[0] == best


def test_a_port_that_is_taken():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(UsageError, match=f"cannot use port {port}.*--port"):
            Listener(port=port)
        other = Listener(port=port, or_any=True)
        other.socket.close()
        assert other.port != port
