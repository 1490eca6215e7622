#include "shared.h"
#include <QApplication>
#include <QDir>
#include <QQmlApplicationEngine>
#include <QQmlContext>
#include <QQuickWidget>
#include <QTabWidget>
#include <QThread>

class Native : public QObject {
  Q_OBJECT

public Q_SLOTS:
  void work() { QThread::sleep(1); }
  void freeze() { deadlock(); }
  void fail() { crash(); }
};

int main(int count, char** arguments) {
  qputenv("QT_QUICK_CONTROLS_STYLE", "Fusion");
  qputenv("QT_QUICK_BACKEND", "software");
  QApplication app(count, arguments);
  if (app.arguments().contains("--in-widget")) {
    QTabWidget window;
    window.addTab(new QQuickWidget(QUrl::fromLocalFile(QML_FOLDER "/MorePage.qml")), "More");
    window.show();
    return app.exec();
  }
  Native native;
  QQmlApplicationEngine engine;
  engine.rootContext()->setContextProperty("system", &native);
  engine.rootContext()->setContextProperty("orders", makeOrders(&native));
  auto* files = new QStandardItemModel(&native);
  files->appendRow(new QStandardItem("Documents"));
  files->item(0)->appendRow(new QStandardItem("Letters"));
  engine.rootContext()->setContextProperty("files", files);
  engine.load(QUrl::fromLocalFile(QDir(QML_FOLDER).filePath(app.arguments().value(1, "Main.qml"))));
  return engine.rootObjects().isEmpty() ? 1 : app.exec();
}

#include "quick.moc"
