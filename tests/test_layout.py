from collections import Counter
from pathlib import Path

import huntui


def test_no_folder_has_over_14_modules():
    modules = Path(huntui.__file__).parent.rglob("*.py")
    sizes = Counter(path.parent for path in modules if path.name != "__init__.py")
    assert len(sizes) > 10
    assert {folder: size for folder, size in sizes.items() if size > 14} == {}
