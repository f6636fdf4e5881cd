"""The reports of a hunt on a drop table, which judge each target on its own."""
