"""From logged kills to hunts on drop tables, with each kill counted once."""
