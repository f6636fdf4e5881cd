"""What each kind of hunt has: its actions, its fields and its words."""

from huntui.reports.kinds.kind import Kind, kind_of

__all__ = ["Kind", "kind_of"]
