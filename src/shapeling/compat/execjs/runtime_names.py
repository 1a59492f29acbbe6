"""What `get` takes. Only Node has a stand-in."""

from typing import Final

__stops__ = "in calls"

JavaScriptCore: Final = "JavaScriptCore"
JScript: Final = "JScript"
Nashorn: Final = "Nashorn"
Node: Final = "Node"
PhantomJS: Final = "PhantomJS"
PyV8: Final = "PyV8"
SlimerJS: Final = "SlimerJS"
SpiderMonkey: Final = "SpiderMonkey"
