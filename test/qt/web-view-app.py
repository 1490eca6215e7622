"""Shows a page in a web view: web-view-app.py QT_MAJOR URL [ZOOM]"""
import importlib, sys

qt = lambda module: importlib.import_module(f"PyQt{sys.argv[1]}.{module}")
core, widgets, web = qt("QtCore"), qt("QtWidgets"), qt("QtWebEngineWidgets")
app = widgets.QApplication(["views"])
window = widgets.QWidget(windowTitle="Palpa fixture")
layout = widgets.QVBoxLayout(window)
view = web.QWebEngineView(url=core.QUrl.fromUserInput(sys.argv[2]))
view.loadFinished.connect(lambda: view.setZoomFactor(float(sys.argv[3]) if sys.argv[3:] else 1))
status = widgets.QLabel("Outside")
layout.addWidget(view, 1)
layout.addWidget(widgets.QPushButton("Poke", clicked=lambda: status.setText("Poked")))
layout.addWidget(status)
if sys.argv[3:]:
    tabs, late = widgets.QTabWidget(), web.QWebEngineView()
    tabs.addTab(widgets.QLabel("Nothing here"), "First")
    tabs.addTab(late, "Second")
    late.setHtml("<button onclick='this.textContent = `Found`'>Seek</button>")
    layout.addWidget(tabs, 1)
    layout.addWidget(widgets.QPushButton("Break", clicked=lambda: view.load(core.QUrl("chrome://crash"))))
window.resize(860, 760)
window.show()
app.exec()
