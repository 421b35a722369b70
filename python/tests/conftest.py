import pytest


@pytest.fixture(autouse=True)
def in_silence_and_an_empty_folder(tmp_path, monkeypatch, capfd):
    """Every test also checks that the package prints nothing, from Python or from Rust."""
    monkeypatch.chdir(tmp_path)
    yield
    assert capfd.readouterr() == ("", "")
