"""Files: reading what people type and save, storing it safely, and game records."""

__all__: list[str] = []
