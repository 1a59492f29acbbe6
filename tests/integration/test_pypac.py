"""Unmodified pypac, with the dukpy stand-in under it and then with dukpy."""

import json
import subprocess
import sys

import pytest

RULES = """
function %s(url, host) {
  if (isPlainHostName(host) || dnsDomainIs(host, ".intranet.test")) return "DIRECT";
  if (/^[\\d.]+$/.test(host) && isInNet(host, "192.0.2.0", "255.255.255.0"))
    return "SOCKS5 socks.test:1080";
  if (shExpMatch(url, "https://*.shop.test/*")) return "PROXY secure.test:8443; DIRECT";
  return "PROXY level" + dnsDomainLevels(host) + ".test:8080";
}
"""
PROXIES = {
    "http://wiki/": ["DIRECT"],
    "http://docs.intranet.test/": ["DIRECT"],
    "http://192.0.2.7/": ["socks5://socks.test:1080"],
    "https://www.shop.test/cart": ["http://secure.test:8443", "DIRECT"],
    "http://a.b.example.test/": ["http://level3.test:8080"],
}
# A connection or a name lookup would raise an audit event first, and this hook would stop it.
PROGRAM = """
import json, sys

engine, path, *urls = sys.argv[1:]
attempts = []

def refuse_network(event, arguments):
    if event.startswith(("socket.get", "socket.connect", "socket.send")):
        attempts.append(event)
        raise RuntimeError(event)

sys.addaudithook(refuse_network)
if engine == "shapeling.compat.dukpy":
    import shapeling.compat
    shapeling.compat.install()

import pypac
from pypac.parser import MalformedPacError
from pypac.resolver import ProxyResolver

try:
    with open(path, encoding="utf-8") as file:
        resolver = ProxyResolver(pypac.get_pac(js=file.read()))
    result = {url: resolver.get_proxies(url) for url in urls}
except MalformedPacError as error:
    result = str(error)
print(json.dumps([sys.modules["dukpy"].__name__, attempts, result]))
"""


@pytest.fixture(params=["shapeling.compat.dukpy", "dukpy"])
def resolve(request, tmp_path):
    def run(rules):
        path = tmp_path / "proxy.pac"
        path.write_text(rules, encoding="utf-8")
        command = [sys.executable, "-c", PROGRAM, request.param, path, *PROXIES]
        engine, attempts, result = json.loads(subprocess.check_output(command))
        assert (engine, attempts) == (request.param, [])
        return result

    return run


@pytest.mark.parametrize("function", ["FindProxyForURL", "FindProxyForURLEx"])
def test_a_local_proxy_file_is_resolved(resolve, function):
    assert resolve(RULES % function) == PROXIES


def test_a_malformed_file_is_reported(resolve):
    assert resolve("function FindProxyForURL(").startswith("Malformed PAC file (SyntaxError")
