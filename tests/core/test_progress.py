import io
import sys

from simgen.core.progress import progress


def test_a_log_gets_a_few_plain_lines_on_stderr(capsys):
    with progress("Recording", 1000, done=10) as advance:
        for _ in range(990):
            advance()
    out, err = capsys.readouterr()
    assert out == ""
    assert "\x1b" not in err
    assert err.splitlines()[0] == "Recording: 10/1000"
    assert err.splitlines()[-1].startswith("Recording: 1000/1000")
    assert len(err.splitlines()) < 10


def test_a_terminal_gets_a_bar_whose_label_is_not_markup(monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    with progress("the [/red] mug", 4) as advance:
        advance(4)
    assert "the [/red] mug" in terminal.getvalue()
    assert "4/4" in terminal.getvalue()
