"""`rulewright install`, against repositories and a server on loopback."""

import json
import shutil
import socket
import ssl
import subprocess
import threading
from pathlib import Path

import pytest
from click.testing import CliRunner
from dulwich.repo import Repo
from dulwich.server import DictBackend, TCPGitServer

from rulewright.cli import group
from rulewright.installing import downloads, installer, repositories
from rulewright.packs import installed
from rulewright.packs.setups import load_rules
from rulewright.saves.session import open_session
from rulewright.web.studio.project import Project
from support import ROOT, write
from support.repositories import FILE, LINK, SUBMODULE, hosting, publish, zipped

LOCK = Path("rulewright.lock")
BOLTS = "stats: {bolts: {default: 3}}\n"


def pack(id="storm", power=1, requires="", more=""):
    header = f"pack: {{id: {id}, name: {id}, version: 1.0.{power}, requires: {{{requires}}}}}\n"
    return f"{header}options: {{{id}_power: {{values: [p{power}, calm]}}}}\n{more}"


def campaign(*packs, name="game.yaml"):
    write(Path(), {name: f"campaign: {{name: Game, packs: [{', '.join(packs)}]}}\ncharacters: {{ann: {{}}}}\n"})


def git(address, ref="v1", more=""):
    return f'{{git: "{address}", ref: "{ref}", {more}}}'


def run(*args, status=0, input=None):
    result = CliRunner().invoke(group, args, input=input, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def power(target="game.yaml", id="storm"):
    return int(load_rules(target).names.options[f"{id}_power"][1:])


def pins():
    return json.loads(LOCK.read_text())["packs"]


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    (tmp_path / "table").mkdir()
    monkeypatch.chdir(tmp_path / "table")
    monkeypatch.setenv("RULEWRIGHT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    return tmp_path / "cache"


@pytest.fixture
def host(tmp_path):
    (tmp_path / "host").mkdir()
    return tmp_path / "host"


@pytest.fixture
def requests():
    return []


@pytest.fixture
def url(host, requests):
    with hosting(host, requests) as address:
        yield address


def make_certificate(path):
    """Writes a self-signed certificate for 127.0.0.1, with its key beside it."""
    key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-keyout", path.with_suffix(".key")]
    name = ["-subj", f"/CN={path.stem}", "-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run(["openssl", "req", "-x509", *key, *name, "-out", path], check=True, capture_output=True)
    return path


@pytest.fixture
def https_url(host, requests, tmp_path, monkeypatch):
    """The same server over HTTPS, with a certificate that SSL_CERT_FILE makes trusted."""
    certificate, tls = make_certificate(tmp_path / "own.pem"), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, certificate.with_suffix(".key"))

    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    with hosting(host, requests, tls) as address:
        yield address


REPOSITORY_AND_ZIP = pytest.mark.parametrize("listed", [git("URL/storm"), '"URL/storm.zip"'], ids=["git", "zip"])


def publish_both(host, power):
    publish(host / "storm", {"pack.yaml": pack(power=power)})
    (host / "storm.zip").write_bytes(zipped({"pack.yaml": pack(power=power)}))


@REPOSITORY_AND_ZIP
def test_https_needs_a_certificate_that_is_trusted(listed, host, https_url, requests, tmp_path, monkeypatch):
    publish_both(host, 1)
    campaign(listed.replace("URL", https_url))
    run("install")
    locked = LOCK.read_text()
    publish_both(host, 2)
    requests.clear()
    with monkeypatch.context() as patch:
        patch.setenv("SSL_CERT_FILE", str(make_certificate(tmp_path / "other.pem")))
        said = run("install", "--update", status=1)
    assert "its certificate is not trusted: self" in said and "SSL_CERT_FILE" in said and "still load" in said
    assert (power(), LOCK.read_text(), requests) == (1, locked, [])
    assert "is now p2" in run("install", "--update")


@REPOSITORY_AND_ZIP
def test_a_connection_that_fails_is_explained_in_plain_words(listed, url, monkeypatch):
    def failure(address):
        campaign(listed.replace("URL", address))
        said = run("install", status=1)
        assert "urllib3" not in said and "Pool" not in said and "still load" not in said
        return said

    assert "no secure connection" in failure(url.replace("http:", "https:"))
    with socket.create_server(("127.0.0.1", 0)) as silent, monkeypatch.context() as patch:
        for module in (downloads, repositories):
            patch.setattr(module, "SILENCE_SECONDS", 0.01)
        assert "silent for" in failure(f"http://127.0.0.1:{silent.getsockname()[1]}")


@pytest.mark.posix
@REPOSITORY_AND_ZIP
def test_a_proxy_that_does_not_answer_is_named(listed, url, monkeypatch):
    campaign(listed.replace("URL", url))
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("https_proxy", f"http://127.0.0.1:{closed.getsockname()[1]}")
        monkeypatch.setenv("no_proxy", "")
        assert "check the proxy" in run("install", status=1)


@pytest.mark.parametrize("way", ["http", "path", "file", "relative"])
def test_the_lock_holds_when_the_tag_moves_and_update_shows_the_change(way, host, url, cache, requests):
    first = publish(host / "storm", {"pack.yaml": pack()})
    campaign(git({"http": url, "path": host.as_posix(), "file": host.as_uri(), "relative": "../host"}[way] + "/storm"))
    assert "rulewright install" in run("check", "game.yaml", status=1) and not requests
    run("install", "game.yaml")
    locked = LOCK.read_text()
    assert (power(), pins()[0]["commit"]) == (1, first) and host.parent.name not in locked
    second = publish(host / "storm", {"pack.yaml": pack(power=2, more="conditions: {soaked: {}}")})
    shutil.rmtree(cache)
    assert "not installed on this computer" in run("check", status=1)
    run("install", "game.yaml")
    assert (power(), LOCK.read_text()) == (1, locked)
    said = run("install", "game.yaml", "--update")
    assert "storm_power is now p2; it was p1" in said and "soaked" in said.lower()
    assert (power(), pins()[0]["commit"]) == (2, second)


def test_the_git_protocol(host):
    publish(host / "storm", {"pack.yaml": pack()})
    with Repo(host / "storm") as repo, TCPGitServer(DictBackend({b"/storm": repo}), "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            campaign(git(f"git://127.0.0.1:{server.server_address[1]}/storm"))
            run("install")
        finally:
            server.shutdown()
    assert power() == 1


def test_a_ref_is_a_tag_a_commit_or_the_default_branch_and_an_edit_needs_install(host, url):
    first = publish(host / "storm", {"pack.yaml": pack()})
    publish(host / "storm", {"pack.yaml": pack(power=2)}, "v2")
    for ref, expected in [(first, 1), ("v2", 2), (first[:8], 1), ("", 2)]:
        campaign(git(f"{url}/storm", ref))
        assert "rulewright install" in run("check", status=1)
        said = run("install")
        assert (power(), len(pins())) == (expected, 1) and (ref == first or f"is now p{expected}" in said)


def test_requirements_are_followed_to_a_sibling_folder_a_repository_and_a_zip(host, url, requests):
    (host / "rain.zip").write_bytes(zipped({"rain-main/pack.yaml": pack("rain", 4)}))
    publish(host / "wind", {"wind.yaml": pack("wind", 3, f'rain: {{path: "{url}/rain.zip"}}')})
    storm = pack(requires=f"base: {{path: ../base}}, wind: {git(f'{url}/wind')}")
    publish(host / "all", {"packs": {"storm": {"pack.yaml": storm}, "base": {"pack.yaml": pack("base", 2)}}})
    write(Path(), {"mine/pack.yaml": pack("mine", requires=f"storm: {git(f'{url}/all', more='folder: packs/storm')}")})
    campaign("./mine")
    run("install", "game.yaml")
    requests.clear()
    assert [power(id=id) for id in ("storm", "base", "wind", "rain")] == [1, 2, 3, 4] and len(pins()) == 3
    run("install")
    run("check")
    assert not requests


def test_a_scenario_names_a_repository(host, url):
    publish(host / "storm", {"pack.yaml": pack(more=BOLTS)})
    scenario = f"packs: [{git(f'{url}/storm')}], characters: {{ann: {{}}}}, steps: [{{expect: ['ann.bolts == 3']}}]"
    write(Path(), {"tests.yaml": f"scenarios: {{calm: {{{scenario}}}}}"})
    assert "rulewright install" in run("test", status=1)
    run("install")
    assert "1 passed" in run("test")


def test_two_campaigns_share_a_lock(host, url):
    for id in ("storm", "wind", "rain"):
        publish(host / id, {"pack.yaml": pack(id)})
    campaign(git(f"{url}/storm"), git(f"{url}/wind"))
    campaign(git(f"{url}/storm"), name="other.yaml")
    run("install", "game.yaml")
    run("install", "other.yaml")
    publish(host / "storm", {"pack.yaml": pack(power=2, requires=f"rain: {git(f'{url}/rain')}")})
    assert "In `game.yaml`" in run("install", "other.yaml", "--update")
    campaign("energy", name="other.yaml")
    run("install", "other.yaml")
    assert [power(id=id) for id in ("storm", "wind", "rain")] == [2, 1, 1]
    assert [each["used_by"] for each in pins()] == [["game.yaml"]] * 3


def test_a_local_zip_needs_no_install_and_is_then_pinned():
    Path("storm.zip").write_bytes(zipped({"Storm/pack.yaml": pack(), "__MACOSX/Storm/._pack.yaml": "x"}))
    campaign("./storm.zip")
    assert power() == 1
    run("install")
    Path("storm.zip").write_bytes(zipped({"pack.yaml": "\ufeff" + pack().replace("\n", "\r\n")}))
    assert "Everything is installed" in run("install")
    Path("storm.zip").write_bytes(zipped({"pack.yaml": pack(power=2)}))
    said = run("install", status=1)
    assert "do not match the hash" in said and "The packs still load" in said and "do not load" not in said
    assert "--update" in run("check") and power() == 1
    assert "is now p2" in run("install", "--update") and power() == 2


def test_a_failed_fetch_leaves_the_old_copy_and_lock(host, url):
    publish(host / "storm", {"pack.yaml": pack()})
    campaign(git(f"{url}/storm"))
    run("install")
    locked = LOCK.read_text()
    publish(host / "storm", {"README.md": "Moved."})
    assert "holds no pack" in run("install", "--update", status=1)
    (host / "storm").rename(host / "gone")
    assert "cannot be fetched" in run("install", "--update", status=1)
    assert (power(), LOCK.read_text()) == (1, locked)


def test_a_changed_copy_is_noticed_and_restored_and_a_wrong_hash_is_refused(host, url, cache):
    publish(host / "storm", {"pack.yaml": pack()})
    campaign(git(f"{url}/storm"))
    run("install")
    next(cache.rglob("pack.yaml")).write_text(pack(power=9))
    assert "no longer matches the hash" in run("check", status=1)
    run("install")
    assert power() == 1
    LOCK.write_text(LOCK.read_text().replace(pins()[0]["hash"], "sha256:" + "0" * 64))
    said = run("install", status=1)
    assert "do not match the hash" in said and "still load" not in said


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("<<<<<<< HEAD", "damaged"),
        ('{"format": 2}', "upgrade"),
        ('{"format":1,"packs":[{"zip":"a","hash":".."}]}', "damaged"),
    ],
)
def test_a_lock_that_cannot_be_used_is_kept(text, said, url):
    campaign(git(f"{url}/storm"))
    LOCK.write_text(text)
    assert said in run("check", status=1) and said in run("install", status=2) and LOCK.read_text() == text


def test_a_cache_that_cannot_be_written_is_named(cache):
    cache.write_text("A file is in the way.")
    Path("storm.zip").write_bytes(zipped({"pack.yaml": pack()}))
    campaign("./storm.zip")
    assert "RULEWRIGHT_CACHE" in run("install", status=1) and not LOCK.exists()


def test_no_password_or_token_is_written(host, url, requests):
    publish(host / "storm", {"pack.yaml": pack()})
    (host / "rain.zip").write_bytes(zipped({"pack.yaml": pack("rain")}))
    private = url.replace("//", "//ann:hunter2@")
    campaign(git(f"{private}/storm"), f'"{private}/rain.zip?token=hunter2"')
    assert "hunter2" not in run("install") + LOCK.read_text()
    assert all("HTTP_AUTHORIZATION" in each for each in requests) and power(id="rain") == 1


@pytest.mark.parametrize(
    ("listed", "said"),
    [
        ('{git: "URL/storm", ref: v2}', "no tag or branch `v2`"),
        ('{git: "URL/storm", folder: strom}', "it has `storm`"),
        ('{git: "URL/storm", folder: ../storm}', "leads out"),
        ('{git: "URL/storm", tag: v1}', "`tag`"),
        ('{git: "ssh://127.0.0.1/storm"}', "over `ssh`"),
        ('{git: "http://["}', "not a complete address"),
        ("{git: ./nowhere}", "no git repository"),
        ('{git: ""}', "is empty"),
        ("{ref: v1}", "`git`"),
        ('"URL/storm.zip"', "404"),
        ("./storm.zip", "no zip"),
        ('"URL/page.zip"', "is not a zip"),
        ('"URL/two.zip"', "it has `a`"),
        ('{git: "URL/storm", ref: abcdef1}', "no commit abcdef1"),
        ('{git: "URL/storm", ref: "v1\\u200b"}', "cannot be seen"),
    ],
)
def test_mistakes_are_explained(listed, said, host, url):
    publish(host / "storm", {"storm": {"pack.yaml": pack()}})
    (host / "page.zip").write_text("<html>")
    (host / "two.zip").write_bytes(zipped({"a/pack.yaml": pack("a"), "b/pack.yaml": pack("b")}))
    campaign(listed.replace("URL", url))
    output = run("install", status=1)
    assert said in output and "game.yaml:1:" in output and not LOCK.exists()


def test_only_plain_data_files_are_written(host, url, cache, tmp_path):
    odd = {"..": {"up.yaml": "a: 1"}, "../up.yaml": "a: 1", "a\\b.yaml": "a: 1", ".git": {"x.txt": ""}, "run.py": ""}
    links = {"link.yaml": (LINK, b"../../secret.yaml"), "sub": (SUBMODULE, b"")}
    publish(host / "storm", {"pack.yaml": pack(), **odd, **links})
    (host / "rain.zip").write_bytes(zipped({"pack.yaml": pack("rain"), "../up.yaml": "a: 1", "C:/up.yaml": "a: 1"}))
    campaign(git(f"{url}/storm"), f'"{url}/rain.zip"')
    assert "`link.yaml`" in run("install")
    assert [path.name for path in cache.rglob("*") if not path.is_dir()] == ["pack.yaml"] * 2
    assert not list(tmp_path.rglob("up.yaml"))


@pytest.mark.parametrize(
    "need",
    [
        "{path: ../../../table/mine}",
        '{path: "TMP/table/mine"}',
        '{path: "TMP/mine.zip"}',
        '{git: "TMP/host/mine"}',
        '{git: "file://TMP/host/mine"}',
        '">=1"',
    ],
)
def test_a_fetched_pack_reaches_nothing_on_this_computer(need, host, url, tmp_path):
    write(Path(), {"mine/pack.yaml": pack("mine")})
    (tmp_path / "mine.zip").write_bytes(zipped({"pack.yaml": pack("mine")}))
    publish(host / "mine", {"pack.yaml": pack("mine")})
    publish(host / "storm", {"pack.yaml": pack(requires=f"mine: {need.replace('TMP', tmp_path.as_posix())}")})
    campaign(git(f"{url}/storm"))
    assert ("cannot require a path" if "{" in need else "cannot be found") in run("install", status=1)
    assert not LOCK.exists()


@pytest.mark.parametrize(
    ("module", "limit", "value", "listed"),
    [
        (installed, "MAX_DOWNLOAD", 100, '"URL/storm.zip"'),
        (installed, "MAX_DOWNLOAD", 100, git("URL/storm")),
        (repositories, "MAX_UNPACKED", 50_000, git("URL/storm")),
        (repositories, "MAX_OBJECTS", 1, git("URL/storm")),
        (repositories, "MAX_OBJECTS", 1, git("../host/storm")),
        (installer, "MAX_ORIGINS", 0, git("URL/storm")),
    ],
)
def test_limits(module, limit, value, listed, host, url, cache, monkeypatch):
    publish(host / "storm", {"pack.yaml": pack(), "film.bin": (FILE, bytes(60_000))})
    (host / "storm.zip").write_bytes(zipped({"pack.yaml": pack()}))
    campaign(listed.replace("URL", url))
    with monkeypatch.context() as patch:
        patch.setattr(module, limit, value)
        assert "too-large" in run("install", status=1) and not cache.exists()
    run("install")


def test_a_fetched_pack_is_not_checked_or_tested_as_the_users_own(host, url, monkeypatch):
    monkeypatch.setenv("RULEWRIGHT_CACHE", "cache")
    text = pack(more="scenarios: {wrong: {steps: [{expect: ['1 == 2']}]}}\n")
    publish(host / "storm", {"pack.yaml": text, "old.yaml.txt": "conditions: {wet: {}}"})
    write(Path(), {"pack.yaml": pack("mine", requires=f"storm: {git(f'{url}/storm')}")})
    write(Path(), {"tests.yaml": "scenarios: {right: {steps: [{expect: ['1 == 1']}]}}"})
    run("install")
    copy = shutil.copytree(next(Path("cache").rglob("old.yaml.txt")).parent, host / "copy")
    assert "warning" in run("check", str(copy))
    run("check", "--strict")
    assert "1 passed" in run("test")


def test_a_save_resumes_with_another_cache(host, url, monkeypatch, tmp_path):
    publish(host / "storm", {"pack.yaml": pack(more=BOLTS)})
    campaign(git(f"{url}/storm"))
    run("install")
    run("play", "game.yaml", "--save", "game.save", input="gm set ann bolts 7\n")
    monkeypatch.setenv("RULEWRIGHT_CACHE", str(tmp_path / "other"))
    assert "rulewright install" in run("play", "game.save", input="", status=1)
    run("install")
    assert "changed" not in run("play", "game.save", input="")
    with open_session("game.yaml", Path("game.save")) as session:
        assert session.game.play("gm set ann bolts 9").ok and session.resumed
    assert "bolts to 7" in run("log", "game.save", "--as", "gm")
    with open_session("game.yaml", Path("game.save")) as session:
        assert session.game.rules.setup.packs[0].origin.listed_from(Path.cwd()) == {"git": f"{url}/storm", "ref": "v1"}


def test_the_workbench_notices_an_install(host, url):
    publish(host / "storm", {"pack.yaml": pack()})
    write(Path(), {"pack.yaml": pack("mine", requires=f"storm: {git(f'{url}/storm')}")})
    project = Project(Path())
    with pytest.raises(Exception, match="rulewright install"):
        project.linked()
    run("install")
    assert project.linked().rules.names.options["storm_power"] == "p1"


def test_a_lock_in_format_1_still_pins_the_same_files(host):
    shutil.copytree(ROOT / "tests/fixtures/lock-1", ".", dirs_exist_ok=True)
    frost = (ROOT / "tests/fixtures/1.0/frost.yaml").read_text(encoding="utf-8")
    publish(host / "frost", {"frost.yaml": frost})
    publish(host / "frost", {"frost.yaml": frost.replace("1.0.0", "1.1.0")})
    Path("storm.zip").write_bytes(zipped({"pack.yaml": "pack: {id: storm, name: Storm, version: 1.0.0}\n"}))
    assert "Everything is installed" in run("install")
    assert [each.version for each in load_rules("campaign.yaml").setup.packs] == ["1.0.0", "1.0.0"]


def test_a_mistake_in_a_fetched_translation_is_for_its_author(host, url):
    publish(host / "storm", {"pack.yaml": pack(), "locale": {"de.po": 'msgid "calm"\nmsgstr "{ruhig}"\n'}})
    campaign(git(f"{url}/storm"))
    run("install")
    said = run("play", "game.yaml", "--language", "de", input="")
    assert "`de.po` of the pack `storm` has mistakes" in said and "author" in said
