import gzip
import http.client

import pytest

from cardtable._site import SiteError

SITE = {"index.html": b"home", "sw.js": b"worker", "assets/a.mjs": b"a", "assets/b.wasm": b"b"}


@pytest.fixture(autouse=True)
def published(host):
    host.publish(SITE)


def get(host, path, **headers):
    connection = http.client.HTTPConnection("127.0.0.1", host.port)
    connection.request("GET", path, headers={k.replace("_", "-"): v for k, v in headers.items()})
    response = connection.getresponse()
    response.body = response.read()
    connection.close()
    return response


@pytest.mark.parametrize(
    ("path", "body", "kind", "caching"),
    [
        ("/", b"home", "text/html", "no-cache"),
        ("/?lang=fa", b"home", "text/html", "no-cache"),
        ("/sw.js", b"worker", "text/javascript", "no-cache"),
        ("/assets/a.mjs", b"a", "text/javascript", "immutable"),
        ("/assets/b.wasm", b"b", "application/wasm", "immutable"),
    ],
)
def test_a_file_comes_with_its_type_and_lifetime(host, path, body, kind, caching):
    response = get(host, path)
    assert (response.body, response.headers.get_content_type()) == (body, kind)
    assert caching in response.headers["Cache-Control"]


@pytest.mark.parametrize(
    "path", ["/serve.py", "/assets/", "/../LICENSE", "/%2e%2e/LICENSE", "/%00"]
)
def test_nothing_but_the_site_is_served(host, path):
    assert get(host, path).status == 404


def test_text_is_compressed_for_those_who_ask(host):
    assert gzip.decompress(get(host, "/", Accept_Encoding="gzip, br").body) == b"home"


def test_a_failed_rebuild_is_shown_in_the_browser(host):
    def fail():
        raise SiteError("app.py, line 3: <invalid syntax>")

    host.refresh = fail
    response = get(host, "/")
    assert response.status == 500
    assert b"app.py, line 3: &lt;invalid syntax&gt;" in response.body
