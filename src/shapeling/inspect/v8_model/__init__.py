"""What V8 would do, which the engine has no use for and keeps only under inspection."""

__stops__ = "anywhere"
