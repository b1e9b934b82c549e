"""Git repositories, zips and loopback servers for the tests of `install`. None of them needs git itself."""

import io
import threading
import zipfile
from contextlib import contextmanager
from wsgiref.simple_server import WSGIRequestHandler, make_server

from dulwich.objects import Blob, Commit, Tag, Tree
from dulwich.repo import Repo
from dulwich.server import DictBackend
from dulwich.web import make_wsgi_chain

FILE, LINK, SUBMODULE, FOLDER = 0o100644, 0o120000, 0o160000, 0o040000


def _tree(store, files):
    """Stores {name: text, or a dict for a folder, or (mode, bytes)}. Names are taken as they are, however odd."""
    tree = Tree()
    for name, content in files.items():
        if isinstance(content, dict):
            tree.add(name.encode(), FOLDER, _tree(store, content))
            continue
        mode, data = (FILE, content.encode()) if isinstance(content, str) else content
        store.add_object(blob := Blob.from_string(data))
        tree.add(name.encode(), mode, b"1" * 40 if mode == SUBMODULE else blob.id)
    store.add_object(tree)
    return tree.id


def publish(path, files, tag="v1"):
    """Commits exactly these files to a bare repository, and moves an annotated tag there. Returns the commit."""
    with Repo(path) if path.exists() else Repo.init_bare(path, mkdir=True) as repository:
        commit, label = Commit(), Tag()
        commit.tree = _tree(repository.object_store, files)
        commit.parents = [repository.head()] if b"HEAD" in repository.get_refs() else []
        commit.author = commit.committer = label.tagger = b"Test <test@example.org>"
        commit.author_time = commit.commit_time = commit.author_timezone = commit.commit_timezone = 0
        commit.message = label.message = b"Publish\n"
        label.name, label.object, label.tag_time, label.tag_timezone = tag.encode(), (Commit, commit.id), 0, 0
        repository.object_store.add_object(commit)
        repository.object_store.add_object(label)
        repository.refs[b"HEAD"], repository.refs[f"refs/tags/{tag}".encode()] = commit.id, label.id
        return commit.id.decode()


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


class _Quiet(WSGIRequestHandler):
    def log_message(self, *args):
        pass


@contextmanager
def hosting(folder, requests, tls=None):
    """Serves a folder's repositories and zips on loopback, and yields the address. `requests` gets each request.

    With an SSL context as `tls`, it speaks HTTPS.
    """

    def application(environ, respond):
        requests.append(environ)
        name = environ["PATH_INFO"].split("/")[1]
        if (folder / name).is_dir():
            with Repo(folder / name) as repository:
                yield from make_wsgi_chain(DictBackend({f"/{name}": repository}))(environ, respond)
        elif (folder / name).is_file():
            respond("200 OK", [])
            yield (folder / name).read_bytes()
        else:
            respond("404 Not Found", [])
            yield b""

    with make_server("127.0.0.1", 0, application, handler_class=_Quiet) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
