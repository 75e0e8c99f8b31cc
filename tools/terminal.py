"""The real program on a pseudo-terminal, for the tests and the pictures. Windows has none."""

import os
import signal
import sys
import time

import pexpect
import pyte


class Terminal:
    def __init__(self, *arguments, columns=80, rows=24, **environment):
        self.screen = pyte.Screen(columns, rows)
        self.everything = ""
        self._stream = pyte.Stream(self.screen)
        self.process = pexpect.spawn(
            sys.executable,
            ["-m", "admiral_ref", *map(str, arguments)],
            env=os.environ
            | {"TERM": "xterm", "PYTHONUTF8": "1", "COLUMNS": str(columns), "LINES": str(rows)}
            | environment,
            dimensions=(rows, columns),
            encoding="utf-8",
            # A suite that runs in the background ignores Ctrl-C, and the program would inherit that.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self.process.delaybeforesend = None

    @property
    def text(self):
        return "\n".join(row.rstrip() for row in self.screen.display).rstrip()

    def wait_for(self, *texts, at_end="", seconds=30):
        """Until the screen shows all of them, and has stopped changing."""
        deadline = time.monotonic() + seconds
        while self._read() or not (all(text in self.text for text in texts) and self.text.endswith(at_end)):
            if time.monotonic() > deadline:
                raise TimeoutError(f"Waited for {texts} on this screen:\n{self.text}")
        return self.text

    def press(self, keys, *texts, at_end=""):
        self.process.send(keys)
        return self.wait_for(*texts, at_end=at_end)

    def enter(self, line, *texts, at_end=">"):
        """Type a line, and wait for the texts and the next prompt."""
        return self.press(line + "\r", *texts, at_end=at_end)

    def exit_status(self):
        self.process.expect(pexpect.EOF)
        self.process.close()
        return self.process.exitstatus

    def _read(self):
        try:
            data = self.process.read_nonblocking(65536, 0.08)
        except (pexpect.TIMEOUT, pexpect.EOF):
            return False
        self.everything += data
        self._stream.feed(data)
        return True

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.close(force=True)
