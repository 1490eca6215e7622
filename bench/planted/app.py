"""The app of plan.txt in Qt or GTK: app.py qt|gtk. With SOUND set it has no faults."""

import os
import re
import sys
from pathlib import Path

lines = [line.split() for line in Path(__file__).with_name("plan.txt").read_text().splitlines()]
values, gated = {}, []


def holds(conditions):
    def one(name, sign, wanted):
        value = values.get(name, "")
        return value == wanted if sign == "=" else wanted in value if sign == "~" else len(value) > int(wanted)

    return all(one(*re.split("([=~>])", each)) for each in conditions)


def change(name, value):
    values[name] = value
    for enable, conditions in gated:
        enable(holds(conditions))


def click(button):
    change(button, "on")
    for word, name, kind, where, *conditions in (line for line in lines if line[0] == "fault" and "SOUND" not in os.environ):
        if where == button and holds(conditions):
            if kind == "error":
                raise ValueError(f"planted {name}")
            print(f"planted {name}", file=sys.stderr, flush=True)
            os.abort()


def in_qt():
    from PyQt6 import QtWidgets as qt

    sys.excepthook = sys.__excepthook__.__call__
    app = qt.QApplication([])
    window = qt.QTabWidget(windowTitle="Planted")
    for word, name, *rest in lines:
        if word == "tab":
            window.addTab(page := qt.QWidget(), name)
            form = qt.QFormLayout(page)
        elif word == "field":
            form.addRow(name, qt.QLineEdit(textChanged=lambda text, name=name: change(name, text)))
        elif word == "check":
            form.addRow(qt.QCheckBox(name, toggled=lambda on, name=name: change(name, "on" if on else "")))
        elif word == "choice":
            form.addRow(name, box := qt.QComboBox(currentTextChanged=lambda text, name=name: change(name, text)))
            box.addItems(rest)
        elif word == "button":
            form.addRow(button := qt.QPushButton(name, clicked=lambda _, name=name: click(name)))
            gated.append((button.setEnabled, rest))
    change("", "")
    window.resize(480, 300)
    window.show()
    app.exec()


def in_gtk():
    import gi

    gi.require_version("Gtk", "3.0")
    from gi.repository import Gtk

    window = Gtk.Window(title="Planted", default_width=480, default_height=300, child=(tabs := Gtk.Notebook()))
    for word, name, *rest in lines:
        if word == "tab":
            tabs.append_page(page := Gtk.VBox(), Gtk.Label(label=name))
            continue
        if word == "field":
            (control := Gtk.Entry()).connect("changed", lambda it, name=name: change(name, it.get_text()))
        elif word == "check":
            (control := Gtk.CheckButton(label=name)).connect("toggled", lambda it, name=name: change(name, "on" if it.get_active() else ""))
        elif word == "choice":
            (control := Gtk.ComboBoxText()).connect("changed", lambda it, name=name: change(name, it.get_active_text()))
            for option in rest:
                control.append_text(option)
            control.set_active(0)
        elif word == "button":
            (control := Gtk.Button(label=name)).connect("clicked", lambda _, name=name: click(name))
            gated.append((control.set_sensitive, rest))
        else:
            continue
        if word in ("field", "choice"):
            page.pack_start(Gtk.Label(label=name, mnemonic_widget=control), False, False, 2)
        page.pack_start(control, False, False, 2)
    change("", "")
    window.show_all()
    Gtk.main()


(in_qt if sys.argv[1] == "qt" else in_gtk)()
