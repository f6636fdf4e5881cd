"""The journal screen: a hunt's entries, to read and to correct."""
