"""From the records of a gacha history to a hunt for each banner."""
