"""The studio's server. Every request here goes to one that the test starts on loopback."""

import asyncio
import http.client
import json
import mimetypes
import re
import subprocess
import threading
import time
from urllib.parse import urlsplit

import httpx
import pytest

from rulewright.web.studio import trials
from rulewright.web.studio.server import STUDIO_POLICY
from support import COMMAND, command, write
from support.homebrew import FROST
from support.studio import serving


@pytest.fixture
def main(tmp_path):
    return write(tmp_path, {"frost/pack.yaml": FROST})


@pytest.fixture
def client(main):
    with serving(main) as link, httpx.Client(base_url=link, trust_env=False, verify=False, timeout=60) as client:
        yield client


def test_the_command_serves_loopback_behind_its_token(main):
    # A job must not import a module that lies in the pack's folder.
    write(main.parent, {"json.py": "raise SystemExit(3)"})
    line = [*COMMAND, "workbench", ".", "--port", "0"]
    about = {"do": "files.about"}
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True, cwd=main.parent) as server:
        try:
            link = next(line.strip() for line in server.stdout if "http://" in line)
            assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[\w-]{22}/", link)
            with httpx.Client(trust_env=False, verify=False, timeout=60) as client:
                assert 'data-place="folder"' in client.get(link).text
                assert client.post(f"{link}job", json=about).json()["reply"]["name"] == "Frost Magic"
                for method, route in [("GET", ""), ("GET", "studio/main.js"), ("POST", "ask"), ("POST", "job")]:
                    assert client.request(method, f"{link[:-2]}é/{route}", json=about).status_code == 404
                for headers in ({"Origin": "null"}, {"Host": "elsewhere.example"}):
                    assert client.post(f"{link}ask", json=about, headers=headers).status_code == 403
        finally:
            server.terminate()


def test_a_campaign_is_no_pack():
    done = command("workbench", "rickety_bridge")
    assert done.returncode == 2 and "is not a pack" in done.stderr


def test_scripts_are_our_own_and_typed_whatever_the_system_says(main):
    mimetypes.add_type("text/plain", ".js")
    with serving(main) as link:
        response = httpx.get(f"{link}studio/main.js", trust_env=False, verify=False)
    assert response.headers["content-type"].startswith("text/javascript")
    assert "script-src 'self';" in response.headers["content-security-policy"]


def test_a_request_may_hold_a_large_file_and_no_more(client):
    change = {"long.md": {"content": "word\n" * 100_000}}
    assert "long.md" in client.post("ask", json={"do": "files.write", "files": change}).json()["versions"]
    address = urlsplit(str(client.base_url))
    connection = http.client.HTTPConnection(address.hostname, address.port, timeout=60)
    connection.request("POST", f"{address.path}ask", headers={"Content-Length": str(STUDIO_POLICY.body_limit + 1)})
    assert connection.getresponse().status == 413
    connection.close()


@pytest.mark.parametrize("body", [b"", b"\xff", b"[]", b'{"do": "os.system"}', b'{"do": "files.write", "files": 1}'])
def test_a_malformed_request_gets_an_error(client, body):
    assert "did not understand" in client.post("ask", content=body).json()["error"]


@pytest.fixture
def job_running(monkeypatch):
    """Has every job run a given script in its place, and gives the list of their processes."""
    start, processes = asyncio.create_subprocess_exec, []

    def replace_with(script):
        async def start_script(python, *arguments, **pipes):
            processes.append(await start(python, "-c", script, **pipes))
            return processes[-1]

        monkeypatch.setattr(asyncio, "create_subprocess_exec", start_script)
        return processes

    return replace_with


def test_a_job_is_killed_when_the_page_hangs_up(client, job_running):
    processes = job_running("import time; print('{\"progress\": 1}', flush=True); time.sleep(600)")
    with client.stream("POST", "job", json={}) as response:
        assert json.loads(next(response.iter_lines())) == {"progress": 1}
    deadline = time.monotonic() + 60
    while processes[0].returncode is None and time.monotonic() < deadline:
        time.sleep(0.02)
    assert processes[0].returncode not in (None, 0)


def test_a_job_that_dies_says_so(client, job_running):
    job_running("input(); raise SystemExit(9)")
    assert "ended before it had an answer" in client.post("job", json={}).json()["reply"]["error"]


def test_a_form_is_answered_while_a_trial_is_still_being_set_up(client, monkeypatch):
    started, may_end = threading.Event(), threading.Event()
    monkeypatch.setitem(trials.ROUTES, "open", lambda *_: started.set() or {"waited": may_end.wait(60)})
    trial = threading.Thread(target=client.post, args=["ask"], kwargs={"json": {"do": "trials.open"}})
    trial.start()
    try:
        assert started.wait(30)
        assert "pack" in client.post("ask", json={"do": "forms.outline"}, timeout=30).json()
    finally:
        may_end.set()
        trial.join()
