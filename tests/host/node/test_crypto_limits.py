"""`node:crypto` and `crypto.subtle` under the limits, and without the package `cryptography`."""

import hashlib
import subprocess
import sys
import time

import pytest

import shapeling
from shapeling.host.library import Library
from shapeling.host.web.bindings.crypto import derivation

PRELUDE = """
var nodeCrypto = process.getBuiltinModule("crypto");
var { promisify } = process.getBuiltinModule("util");
var later = (name, ...given) => promisify(nodeCrypto[name])(...given);
var stretch = async (iterations, bits) => crypto.subtle.deriveBits(
  { name: "PBKDF2", hash: "SHA-256", salt: new Uint8Array(8), iterations },
  await crypto.subtle.importKey("raw", new Uint8Array(8), "PBKDF2", false, ["deriveBits"]),
  bits,
);
"""


def node(**options):
    context = shapeling.Context(node=True, **options)
    context.eval(f"{PRELUDE}; undefined")
    return context


def settle(context, expression):
    return context.eval(f"(async () => {expression})()").result()


def is_idle():
    """Whether, before long, no thread of this process is computing."""
    for _ in range(50):
        start = time.process_time()
        time.sleep(0.1)
        if time.process_time() - start < 0.01:
            return True
    return False


@pytest.mark.parametrize(
    "expression",
    [
        "nodeCrypto.pbkdf2Sync('a', 'b', 2 ** 31 - 1, 32, 'sha512')",
        "later('pbkdf2', 'a', 'b', 2 ** 31 - 1, 32, 'sha512')",
        "nodeCrypto.pbkdf2Sync('a', 'b', 1000, 1 << 26, 'sha1')",
        "nodeCrypto.pbkdf2Sync('a', new Uint8Array(1 << 22), 1, 1 << 24, 'sha1')",
        "stretch(2 ** 32 - 1, 256)",
        "nodeCrypto.scryptSync('a', 'b', 8, { N: 16384, p: 1000 })",
        "later('scrypt', 'a', 'b', 8, { N: 16384, p: 1000 })",
        "later('scrypt', 'a', 'b', 1 << 24, { N: 2, p: 8192 })",
    ],
)
def test_what_would_outlast_the_time_limit_is_not_begun(expression):
    start = time.monotonic()
    with pytest.raises(shapeling.TimeLimitError):
        settle(node(time_limit=20), expression)
    assert time.monotonic() - start < 15


@pytest.mark.parametrize(
    "expression",
    [
        "nodeCrypto.randomBytes(2 ** 31 - 1)",
        "later('randomBytes', 2 ** 31 - 1)",
        "later('generateKey', 'hmac', { length: 2 ** 31 - 1 })",
        "nodeCrypto.pbkdf2Sync('a', 'b', 1, 2 ** 31 - 1, 'sha1')",
        "later('pbkdf2', 'a', 'b', 1, 2 ** 31 - 1, 'sha1')",
        "stretch(1, 2 ** 32 - 8)",
        "nodeCrypto.scryptSync('a', 'b', 8, { N: 2 ** 20, maxmem: 2 ** 40 })",
        "later('scrypt', 'a', 'b', 8, { N: 2 ** 20, maxmem: 2 ** 40 })",
        "Promise.all(Array.from({ length: 30 }, () => later('scrypt', 'a', 'b', 8, { p: 8 })))",
        "nodeCrypto.hash('shake128', '', { outputLength: 2 ** 32 - 1 })",
    ],
)
def test_the_memory_limit_counts_what_is_asked_for(expression):
    with pytest.raises(shapeling.MemoryLimitError):
        settle(node(memory_limit=64 << 20), expression)


@pytest.mark.parametrize(
    "use",
    [
        "(bytes) => nodeCrypto.createHash('sha3-512').update(bytes)",
        "(bytes) => nodeCrypto.createHmac('sha3-512', bytes)",
        "(bytes) => nodeCrypto.randomFillSync(bytes)",
    ],
)
def test_the_time_limit_stops_a_pass_over_a_huge_buffer(use):
    context = node()
    context.eval(f"var use = {use}, zeros = new Uint8Array(256 << 20); void use(new Uint8Array(1))")
    with pytest.raises(shapeling.TimeLimitError):
        context.eval("void use(zeros)", time_limit=0.02)


def test_closing_ends_the_work_of_other_threads():
    context = node()
    context.eval("nodeCrypto.pbkdf2('a', 'b', 2 ** 31 - 1, 32, 'sha1', () => {})")
    time.sleep(0.05)
    context.close()
    assert is_idle()


def test_pbkdf2_in_steps_gives_the_same_key(monkeypatch):
    monkeypatch.setattr(derivation, "LONGEST_CALL", 0)
    found = node().eval("nodeCrypto.pbkdf2Sync('a', 'b', 9, 50, 'sha1').toString('hex')")
    assert found == hashlib.pbkdf2_hmac("sha1", b"a", b"b", 9, 50).hex()


def test_scrypt_has_a_bound_even_without_limits():
    with pytest.raises(shapeling.JSError, match="scrypt with more work"):
        node().eval("nodeCrypto.scryptSync('a', 'b', 8, { N: 16384, p: 10000 })")


class TestWithThePackage:
    @pytest.fixture(autouse=True)
    def _needs_package(self):
        pytest.importorskip("cryptography")

    @pytest.mark.parametrize(
        "expression",
        [
            "nodeCrypto.generateKeyPairSync('rsa', { modulusLength: 8192 })",
            "later('generateKeyPair', 'rsa', { modulusLength: 8192 })",
        ],
    )
    def test_a_large_modulus_is_not_begun_under_a_time_limit(self, expression):
        with pytest.raises(shapeling.TimeLimitError):
            settle(node(time_limit=10), expression)
        assert is_idle()

    @pytest.mark.parametrize(
        ("expression", "bound"),
        [
            ("later('generateKeyPair', 'rsa', { modulusLength: 2 ** 32 - 1 })", "over 8192 bits"),
            (
                "nodeCrypto.createPublicKey("
                "{ format: 'jwk', key: { kty: 'RSA', e: 'AQAB', n: '_'.repeat(4000) } })",
                "over 16384 bits",
            ),
        ],
    )
    def test_a_modulus_has_a_bound(self, expression, bound):
        with pytest.raises(shapeling.JSError, match=bound):
            settle(node(), expression)

    def test_the_time_limit_stops_a_cipher(self):
        context = node()
        context.eval("""
            var cipher = nodeCrypto.createCipheriv("des3", "k".repeat(24), "12345678");
            var zeros = new Uint8Array(64 << 20); void cipher.update("warm")
        """)
        with pytest.raises(shapeling.TimeLimitError):
            context.eval("void cipher.update(zeros)", time_limit=0.05)

    def test_a_damaged_key_is_an_error_of_the_scripts(self):
        codes = node().eval("""
            const { privateKey } = nodeCrypto.generateKeyPairSync("ec", { namedCurve: "P-256" });
            const options = { format: "der", type: "pkcs8" };
            const key = privateKey.export(options);
            Array.from(key, (_, index) => {
              try {
                nodeCrypto.createPrivateKey({ ...options, key: key.with(index, 255) });
                return "ERR_NONE";
              } catch (error) {
                return String(error.code);
              }
            }).join()
        """)
        assert all(code.startswith("ERR_") for code in codes.split(","))


WITHOUT_THE_PACKAGE = """
import sys
sys.modules["cryptography"] = None
import shapeling
shapeling.Context(node=True).eval(sys.argv[1]).result()
"""


def test_only_ciphers_and_public_keys_need_the_package():
    script = """(async () => {
      const { subtle } = crypto, bytes = nodeCrypto.randomBytes(16), hash = "SHA-256";
      const secret = nodeCrypto.generateKeySync("hmac", { length: 64 });
      nodeCrypto.createHmac("md5", secret).update(nodeCrypto.hash("sha1", "a")).digest();
      nodeCrypto.hkdfSync("sha256", structuredClone(secret), "", "", 8);
      await later("scrypt", "a", "b", 8, { N: 16 });
      await subtle.digest(hash, await stretch(2, 8));
      const key = await subtle.generateKey({ name: "HMAC", hash }, true, ["sign"]);
      await subtle.sign("HMAC", key, bytes), await subtle.exportKey("jwk", key);
      const base = await subtle.importKey("raw", bytes, "HKDF", false, ["deriveBits"]);
      await subtle.deriveBits({ name: "HKDF", hash, salt: bytes, info: bytes }, base, 8);
      for (const attempt of [
        async () => nodeCrypto.createCipheriv("aes-128-cbc", bytes, bytes),
        async () => nodeCrypto.createPublicKey("text"),
        () => later("generateKeyPair", "ed25519"),
        () => subtle.generateKey("Ed25519", true, ["sign"]),
        () => subtle.importKey("spki", bytes, "Ed25519", true, []),
      ]) await attempt().catch((error) => console.log(error.message));
    })()"""
    command = [sys.executable, "-c", WITHOUT_THE_PACKAGE, PRELUDE + script]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    assert [line.endswith('pip install "shapeling[crypto]"') for line in lines] == [True] * 5


def loaded_by(source):
    """The files of the library that it takes."""
    loaded = []
    with pytest.MonkeyPatch.context() as patch:
        context, run = shapeling.Context(node=True), Library._run
        patch.setattr(Library, "_run", lambda *given: loaded.append(given[1]) or run(*given))
        context.eval(source)
    return loaded


def test_hashing_a_string_loads_no_buffers_streams_or_keys():
    loaded = loaded_by(
        "process.getBuiltinModule('crypto').createHash('md5').update('a').digest('hex')"
    )
    assert "node/crypto/hash" in loaded
    assert {"node/buffer", "node/stream", "node/crypto/key_object"}.isdisjoint(loaded)


def test_random_values_load_no_javascript():
    assert loaded_by("crypto.getRandomValues(new Uint8Array(1)), crypto.randomUUID()") == []
