"""The `huntui` program."""

import gc


def run() -> int:
    # Loading makes many objects and no garbage, so the usual collections would only cost time.
    gc.set_threshold(100_000)
    from huntui.cli.main import main

    code = main()
    gc.freeze()  # Nor is there any point in one more on the way out.
    return code


if __name__ == "__main__":
    raise SystemExit(run())
