"""Events, and the pure fold from events to a Hunt."""
