"""A small editor with a planted fault: exporting crashes it, but only in landscape, which is set on another tab."""

import os
import sys

from PyQt6.QtWidgets import QApplication, QCheckBox, QComboBox, QFormLayout, QLabel, QLineEdit, QPushButton, QTabWidget, QWidget

app = QApplication(sys.argv)
window = QTabWidget(windowTitle="Editor")
title, status, paper, numbers = QLineEdit(), QLabel("Ready"), QComboBox(), QCheckBox("Page numbers")
paper.addItems(["Portrait", "Square", "Landscape"])


def button(text: str, handler) -> QPushButton:
    return QPushButton(text, clicked=handler)


def export() -> None:
    if paper.currentText() == "Landscape" and not os.environ.get("MENDED"):
        print("page width exceeds the buffer", file=sys.stderr, flush=True)
        os.abort()
    status.setText(f"Exported {title.text()[:20]}")


def add_tab(name: str, *rows: tuple) -> None:
    page = QWidget()
    form = QFormLayout(page)
    for row in rows:
        form.addRow(*row)
    window.addTab(page, name)


add_tab("Document", ("Title:", title), (button("Preview", lambda: status.setText("Previewed")),), (button("Export", export),), (status,))
add_tab("Page", ("Paper:", paper), (numbers,))
window.resize(420, 240)
window.show()
app.exec()
