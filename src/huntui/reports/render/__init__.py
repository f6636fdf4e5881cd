"""A report, a chart or a hunt as characters, Markdown, JSON or SVG."""
