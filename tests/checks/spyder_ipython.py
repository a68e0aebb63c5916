"""Types at a real IPython prompt. spyder_pane.py runs this, in Spyder's environment."""

import sys

import pexpect
from installing import expect

DATA = '{"x": [1, 2, 3, 6], "y": [2, 5, 3, 8]}'


def main():
    arguments = ["-m", "IPython", "--no-banner", "--colors=nocolor"]
    prompt = pexpect.spawn(sys.executable, arguments, encoding="utf-8", timeout=120)

    def answer(code):
        """The markers are put together by IPython, so that the echo of the keys has none."""
        prompt.send(f"print('<' + '<', {code}, '>' + '>')\r")
        prompt.expect(r"<< (.*?) >>")
        return prompt.match[1]

    prompt.expect(r"In \[")
    prompt.send("import hatmatrix; get_ipython().run_line_magic('gui', 'qt'); ")
    prompt.send(f"first = hatmatrix.show({DATA}); second = hatmatrix.show({DATA}, 'y ~ 1')\r")
    betas = answer("*first.fit.beta, *second.fit.beta")
    expect(betas == "9/7 15/14 9/2", "under %gui qt, show returns at once, twice over")
    prompt.send("first.settled.connect(lambda: print('set' + 'tled')); first.open('absent')\r")
    prompt.expect("UserError")
    prompt.send(f"first.set_data({DATA}, 'y ~ 0 + x')\r")
    expect(prompt.expect("settled\r") == 0, "the windows are alive while the prompt waits")
    closed = answer("first.window().close(), second.window().close()")
    again = answer("hatmatrix.show().isVisible(), *first.fit.beta")
    expect((closed, again) == ("True True", "True 69/50"), "a third opens after those are closed")
    prompt.send("exit\r")
    prompt.expect(pexpect.EOF)
    prompt.close()
    expect(prompt.exitstatus == 0, "IPython exits cleanly")


if __name__ == "__main__":
    main()
