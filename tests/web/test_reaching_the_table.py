"""The table behind a real nginx with HTTPS, and on every address of a network namespace of the test's own."""

import io
import json
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import httpx
import pytest
import segno
from click.testing import CliRunner

from rulewright.cli import group
from rulewright.web.addresses import read_public_url
from support import COMMAND
from support.site import no_browser
from support.tables import PATIENCE, Screen, Served

NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {{}}
http {{
  access_log off;
  client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
  server {{
    listen 127.0.0.1:{port} ssl;
    ssl_certificate certificate.pem; ssl_certificate_key key.pem;
    location {path}/ {{
      proxy_pass http://127.0.0.1:{table};
      proxy_http_version 1.1;
      proxy_set_header Upgrade $http_upgrade;
      proxy_set_header Connection upgrade;
      {more}
    }}
  }}
}}
"""


@contextmanager
def nginx(folder, port, **settings):
    if not (shutil.which("nginx") and shutil.which("openssl")):
        no_browser("nginx or openssl is not installed")
    key = (
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out certificate.pem -subj /CN=t"
    )
    subprocess.run(["openssl", *key.split()], cwd=folder, check=True, capture_output=True)
    (folder / "nginx.conf").write_text(NGINX.format(port=port, **settings))
    with subprocess.Popen(["nginx", "-p", folder, "-e", "stderr", "-c", "nginx.conf"]) as process:
        try:
            while process.poll() is None:
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.02)
            yield
        finally:
            process.kill()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


@pytest.mark.parametrize(
    ("path", "upstream_path", "more"),
    [
        ("", "", "proxy_set_header Host $host;"),
        ("/our/game", "/", ""),
        ("/game", "", "proxy_set_header Host $http_host;"),
    ],
)
@pytest.mark.posix
def test_a_game_is_played_through_nginx_with_https(browser, tmp_path, path, upstream_path, more):
    port = free_port()
    # A browser takes any name under `localhost` for this machine, and the guard does not.
    url = f"https://table.localhost:{port}{path}"
    with (
        Served("rickety_bridge", public=read_public_url(url)) as served,
        nginx(tmp_path, port, path=path, table=f"{served.listener.port}{upstream_path}", more=more),
    ):
        assert served.link("gm").startswith(f"{url}/seat/")
        gm = Screen(browser, served.link("gm"), ignore_https_errors=True)
        gm.press("Invite")
        assert gm.page.get_by_label("Link for Bram").input_value() == served.link("bram")
        assert "only on this computer" not in gm.dialog.inner_text()
        assert gm.faults == [] and all(each.startswith(url) for each in gm.addresses)
        gm.context.close()


def test_only_the_named_proxy_is_let_in_and_none_without_the_flag():
    def status(served, **headers):
        link = f"http://127.0.0.1:{served.listener.port}{served.table.path_of('gm')}"
        return httpx.get(link, headers=headers, trust_env=False, timeout=PATIENCE).status_code

    proxied = {"host": "games.example", "origin": "https://games.example"}
    with Served("rickety_bridge", public=read_public_url("HTTPS://Games.example:443/")) as served:
        assert status(served, **proxied) == 200
        assert status(served, host="other.example") == 403
        assert status(served, host="games.example", origin="https://other.example") == 403
    with Served("rickety_bridge") as served:
        assert status(served, **proxied) == status(served, origin=proxied["origin"]) == 403


@pytest.mark.parametrize("url", ["games.example", "ftp://games.example", "https://a.example/?x=1", "https://a;b", ""])
def test_a_public_url_that_is_none_gets_an_example(url):
    result = CliRunner().invoke(group, ["serve", "museum_job", "--port", "0", "--public-url", url])
    assert result.exit_code == 2 and "such as https://" in result.stderr


# A virtual adapter with a 192.168 address, and the default route on another.
NETWORK = """
ip link set lo up
ip link add name virtual0 type veth peer name home0
ip address add 192.168.56.1/24 dev virtual0; ip link set virtual0 up
ip address add 10.1.2.3/24 dev home0; ip link set home0 up
ip route add default dev home0
exec "$@"
"""
VISITOR = """
import httpx, json, subprocess, sys
with subprocess.Popen(sys.argv[1:], stdout=subprocess.PIPE) as server, httpx.Client(trust_env=False, timeout=60) as web:
    try:
        seats = json.loads(server.stdout.readline())["seats"]
        urls = web.get(seats["gm"] + "/addresses").json()
        codes = [web.get(seats["gm"] + "/qr/bram", params={"at": url}).text for url in ("", urls[1], "http://x.example")]
        pages = [web.get(seats["bram"].replace(urls[0], url)).status_code for url in urls]
        print(json.dumps([seats["bram"], urls, codes, pages, web.get(seats["bram"] + "/addresses").status_code]))
    finally:
        server.kill()
"""


def qr_code(link):
    image = io.BytesIO()
    segno.make(link, error="m").save(image, kind="svg", light="#fff", omitsize=True)
    return image.getvalue().decode()


def test_on_every_address_the_links_and_codes_use_the_default_routes_and_offer_the_others():
    namespace = ["unshare", "--map-root-user", "--net", "sh", "-ec", NETWORK, "sh"]
    if not shutil.which("unshare") or subprocess.run([*namespace, "true"], capture_output=True).returncode:
        pytest.skip("this machine lets a test make no network namespace")
    serve = [*COMMAND, "serve", "rickety_bridge", "--host", "0.0.0.0", "--port", "8620"]
    output = subprocess.check_output([*namespace, sys.executable, "-c", VISITOR, *serve], timeout=2 * PATIENCE)
    link, urls, codes, pages, for_a_player = json.loads(output)
    assert urls == ["http://10.1.2.3:8620", "http://192.168.56.1:8620"] and link.startswith(urls[0])
    assert codes == [qr_code(link), qr_code(link.replace(*urls)), qr_code(link)]
    assert (pages, for_a_player) == ([200, 200], 404)


def test_the_gm_can_choose_another_address_on_the_page(browser, monkeypatch):
    monkeypatch.setattr("rulewright.web.serving.network_addresses", lambda: ["127.0.0.1", "localhost"])
    monkeypatch.setattr("rulewright.web.serving.ip_address", lambda address: Everywhere)
    with Served("rickety_bridge") as served:
        gm = Screen(browser, served.link("gm"))
        gm.press("Invite")
        gm.page.get_by_label("Address").select_option(served.listener.urls[1])
        assert gm.page.get_by_label("Link for Bram").input_value() == served.link("bram").replace(
            "127.0.0.1", "localhost"
        )
        assert "localhost" in gm.page.get_by_alt_text("QR code for Bram").get_attribute("src")
        gm.context.close()


class Everywhere:
    """Has a server on loopback act as one on 0.0.0.0."""

    is_unspecified, is_loopback = True, False
