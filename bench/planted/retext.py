"""Debian's ReText, with faults planted in it as it starts. With SOUND set it has none."""

import os
import sys

# This file's own folder must not hide the program.
sys.path[0] = "/usr/share/retext"

from ReText.__main__ import main
from ReText.config import ConfigDialog
from ReText.editor import ReTextEdit
from ReText.tabledialog import InsertTableDialog
from ReText.window import ReTextWindow


def plant(name, kind, owner, method, holds=lambda *_: True):
    sound = getattr(owner, method)

    def faulty(*arguments, **named):
        # Qt passes a slot as many of the signal's arguments as it takes.
        arguments = arguments[: sound.__code__.co_argcount]
        if not holds(*arguments):
            return sound(*arguments, **named)
        if kind == "error":
            raise ValueError(f"planted {name}")
        print(f"planted {name}", file=sys.stderr, flush=True)
        os.abort()

    setattr(owner, method, faulty)


if __name__ == "__main__":
    sys.excepthook = sys.__excepthook__.__call__
    if "SOUND" not in os.environ:
        plant("golf", "error", ReTextWindow, "viewHtml")
        plant("hotel", "crash", ReTextWindow, "aboutDialog")
        plant("india", "error", ReTextWindow, "insertFormatting", lambda _, formatting: formatting == "underline")
        plant("juliet", "error", InsertTableDialog, "makeTable", lambda dialog: dialog.rowsSpinBox.value() == 10)
        plant("kilo", "error", ReTextWindow, "find", lambda window, *_: window.csBox.isChecked())
        plant("lima", "crash", ConfigDialog, "saveSettings", lambda dialog: dialog.configurators["lineNumbersEnabled"].isChecked())
        plant("mike", "error", ReTextEdit, "moveLineDown", lambda editor: editor.tableModeEnabled)
    main()
