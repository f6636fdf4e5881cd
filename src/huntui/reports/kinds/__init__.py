"""What each kind of hunt has: its actions, its fields and its words."""

from huntui.reports.kinds.kind import Kind, kind_of
from huntui.reports.kinds.offers import main_actions, refusals_on

__all__ = ["Kind", "kind_of", "main_actions", "refusals_on"]
