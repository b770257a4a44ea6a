import pytest

from minitorch_plus.cli import main


@pytest.mark.parametrize("command", [[], ["demo"], ["info"], ["link"], ["run"]], ids=str)
def test_help_prints_no_markup(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([*command, "--help"])
    text = capsys.readouterr().out
    assert "usage: minitorch" in text
    assert "`" not in text and "**" not in text
