"""Books an order for dispatch, and exports it to the home folder."""

import csv
import sys
from pathlib import Path

from PyQt6.QtWidgets import QApplication, QFormLayout, QLabel, QLineEdit, QPushButton, QWidget

app = QApplication(sys.argv)
window = QWidget(windowTitle="Dispatch")
order, item, button, status = QLineEdit(), QLineEdit(), QPushButton("Export"), QLabel(objectName="status")
form = QFormLayout(window)
form.addRow("Order:", order)
form.addRow("Item:", item)
form.addRow(button)
form.addRow(status)


def export() -> None:
    path = Path.home() / "dispatch.csv"
    with path.open("w", newline="") as file:
        csv.writer(file).writerow([order.text(), item.text()])
    status.setText(f"Exported to {path}")


button.clicked.connect(export)
window.show()
app.exec()
