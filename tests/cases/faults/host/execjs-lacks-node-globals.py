"""The PyExecJS stand-in runs a signing script that uses Buffer and crypto."""

from shapeling.compat import execjs

source = (
    "function sign(s) { return "
    "require('crypto').createHash('md5').update(Buffer.from(s)).digest('hex') }"
)
assert execjs.compile(source).call("sign", "a") == "0cc175b9c0f1b6a831c399e269772661"
