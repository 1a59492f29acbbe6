"""`zlib` under the limits, against Python's own, and what it lacks."""

import gzip

import pytest

import shapeling

BOMB = gzip.compress(bytes(16 << 20)) * 8


def node(**options):
    context = shapeling.Context(node=True, **options)
    context.eval("var zlib = process.getBuiltinModule('zlib'); undefined")
    return context


@pytest.mark.parametrize(
    "inflate",
    [
        "(bytes) => Promise.resolve(zlib.gunzipSync(bytes).length)",
        "(bytes) => new Promise((done) => zlib.gunzip(bytes, { chunkSize: 1 << 18 }, done))",
    ],
)
def test_the_memory_limit_stops_a_bomb(inflate):
    with pytest.raises(shapeling.MemoryLimitError):
        node(memory_limit=32 << 20).eval(inflate)(BOMB).result()


def test_the_time_limit_stops_one_long_call():
    context = node()
    context.eval("var zeros = new Uint8Array(256 << 20); zlib.gzipSync(''); undefined")
    with pytest.raises(shapeling.TimeLimitError):
        context.eval("zlib.gzipSync(zeros).length", time_limit=0.05)


def test_a_stream_inflates_no_more_than_is_read():
    context = node()
    context.eval("(bytes) => void (globalThis.stream = zlib.createGunzip().end(bytes))")(BOMB)
    context.run_until_idle()
    assert 0 < context.eval("stream.readableLength") <= 1 << 17


def test_python_reads_what_was_written_across_a_change_of_level():
    packed = node().eval("""
        const packer = zlib.createGzip();
        packer.write("before ");
        packer.params(0, 0, () => packer.end("after"));
        packer.toArray().then((parts) => Buffer.concat(parts).toString("hex"))
    """)
    assert gzip.decompress(bytes.fromhex(packed.result())) == b"before after"


@pytest.mark.parametrize("call", ["brotliCompressSync('a')", "createZstdDecompress()"])
def test_brotli_and_zstd_say_that_they_are_absent(call):
    code = node().eval(f"try {{ zlib.{call} }} catch (error) {{ error.code }}")
    assert code == "ERR_FEATURE_UNAVAILABLE_ON_PLATFORM"
