from tests.setting_up.conftest import run  # noqa: F401
