import pytest

from bot.report.files.paths import find_files

FILES = ["main.py", "shop/tax.py", "json/decoder.py", "a/util.py", "b/util.py", "api/src/com/acme/Tax.java"]


@pytest.mark.parametrize(
    ("logged", "file"),
    [
        ("shop/tax.py", "shop/tax.py"),
        ("./shop/../shop/tax.py", "shop/tax.py"),
        ("/home/runner/work/till/till/shop/tax.py", "shop/tax.py"),
        ("/__w/till/till/main.py", "main.py"),
        ("/usr/src/app/main.py", "main.py"),
        ("D:\\a\\till\\till\\shop\\tax.py", "shop/tax.py"),
        ("file:///srv/shop/tax.py", "shop/tax.py"),
        ("../../shop/tax.py", "shop/tax.py"),
        ("Tax.java", "api/src/com/acme/Tax.java"),
        ("util.py", None),
        ("ax.py", None),
        ("/opt/tool/main.py", None),
        ("/usr/lib/python3.12/json/decoder.py", None),
        ("/app/.venv/lib/python3.12/site-packages/shop/tax.py", "shop/tax.py"),
        ("/app/.venv/lib/python3.12/site-packages/other/tax.py", None),
        ("node_modules/shop/tax.py", None),
        ("build/generated.py", None),
    ],
)
def test_a_path_maps_to_a_file_only_where_that_is_sure(logged, file):
    assert find_files([logged], FILES, repository="till") == {logged: file}
