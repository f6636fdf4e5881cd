"""Games as data: a preset and its modifiers give a rule."""
