"""What an audit tests: two typed numbers, or a file of runs."""

from pathlib import Path

from huntui.errors import InputError


def runs_to_audit(
    path: Path | None, attempts: int | None, finds: int | None
) -> list[tuple[int, int]]:
    """The attempts and the finds of each run."""
    if path and attempts is None and finds is None:
        from huntui.exchange.formats.audit_runs import read_runs

        return read_runs(path)
    if path or attempts is None or finds is None:
        raise InputError(
            "Give either the attempts and the finds, or a file of runs.",
            options="-n and -k, or FILE",
        )
    return [(attempts, finds)]
