#include "input_sequence.h"
#include "keys.h"
#include "toolkit.h"
#include <QClipboard>
#include <QGuiApplication>
#include <QPainter>

namespace palpa {
namespace {

/// Menus and lists are windows of their own, which a person sees as part of the one below.
void paintPopups(QImage& image, const QRect& area, const QWindow* below) {
  const QWindowList windows = QGuiApplication::topLevelWindows();
  QPainter painter(&image);
  for (auto window = windows.crbegin(); window != windows.crend(); ++window) {
    if (*window == below || !(*window)->isVisible() || ((*window)->type() != Qt::Popup && (*window)->type() != Qt::ToolTip)) continue;
    const Element popup = elementFor(*window);
    painter.drawImage((*window)->geometry().translated(-area.topLeft()), popup.kind->grab(popup));
  }
}

void applyToWindow(QWindow* window, const Request& request) {
  const QString action = request.text("action");
  const Qt::WindowStates states = window->windowStates();
  if (action == "close")
    window->close();
  else if (action == "minimize")
    window->setWindowStates(states | Qt::WindowMinimized);
  else if (action == "maximize")
    window->setWindowStates(Qt::WindowMaximized);
  else if (action == "fullscreen")
    window->setWindowStates(request.flag("on") ? Qt::WindowFullScreen : Qt::WindowNoState);
  else if (action == "move")
    window->setGeometry(QRect(QPoint(request.number("x", -30000, 30000), request.number("y", -30000, 30000)), window->size()));
  else if (action == "resize") {
    const QSize size(request.number("width", 1, 8000), request.number("height", 1, 8000));
    window->resize(size.expandedTo(window->minimumSize()).boundedTo(window->maximumSize()));
  } else {
    window->setWindowStates(action == "restore" && !(states & Qt::WindowMinimized) ? Qt::WindowNoState : states & ~Qt::WindowMinimized);
    window->raise();
    window->requestActivate();
  }
}

} // namespace

void serveCapture(const Request& request) {
  Element e = request.key().isEmpty() ? elementFor(frontWindow()) : liveElement(request.key());
  if (e && e.kind->shown(e) && e.kind->place(e).isOffscreen()) {
    e.kind->reveal(e);
    e = liveElement(request.key());
  }
  QWindow* window = e && e.kind->shown(e) ? e.kind->window(e) : nullptr;
  if (!window) throw Failure{"hidden", "Nothing of it is on the screen. Show it first."};
  const Element root = elementFor(window);
  const QRect whole(window->mapToGlobal(QPoint()), window->size());
  const Geometry place = e.kind->place(e);
  QRect area = place.visible & whole;
  if (const QJsonValue region = request.args[QLatin1String("region")]; region.isObject()) {
    const QSize size(qBound(0, region["width"].toInt(), 100000), qBound(0, region["height"].toInt(), 100000));
    area &= QRect(place.bounds.topLeft() + pointFrom(region), size);
  }
  if (area.isEmpty()) throw Failure{"bad_input", "That area is empty, or outside the window. Choose another."};
  const QByteArray subject = keyOf(root);
  QImage image = root.kind->grab(root).convertToFormat(QImage::Format_RGB32);
  if (image.isNull()) throw Failure{"unsupported", "Qt gave no picture of this window. Restore it if it is minimised."};
  const double scale = double(image.width()) / whole.width();
  image.setDevicePixelRatio(scale);
  paintPopups(image, whole, window);
  image = image.copy(QRect((area.topLeft() - whole.topLeft()) * scale, area.size() * scale)).convertToFormat(QImage::Format_RGB888);
  QByteArray pixels;
  for (int y = 0; y < image.height(); y++) pixels.append(reinterpret_cast<const char*>(image.constScanLine(y)), image.width() * 3);
  const QJsonObject facts{{"width", image.width()}, {"height", image.height()}, {"area", rectToJson(area)}, {"subject", QString(subject)}};
  request.answerJson(toJson(facts).chopped(1) + ",\"rgb\":\"" + pixels.toBase64() + "\"}");
}

void serveWindow(const Request& request) {
  InputSequence steps(request);
  steps.then([request] {
    const Element e = liveElement(request.key());
    QWindow* window = e.kind->window(e);
    if (!window || !window->handle()) throw Failure{"hidden", "That window is not shown."};
    if (request.text("action") == "close" && modalOver(window))
      throw Failure{"dialog_open", "A modal dialog is open. Answer that first: accept, dismiss, or click one of its buttons."};
    applyToWindow(window, request);
  });
  steps.run();
}

void serveClipboard(const Request& request) {
  QClipboard* clipboard = QGuiApplication::clipboard();
  const QClipboard::Mode mode = request.flag("primary") ? QClipboard::Selection : QClipboard::Clipboard;
  if (mode == QClipboard::Selection && !clipboard->supportsSelection())
    throw Failure{"unsupported", "This platform has no primary selection. Use the clipboard."};
  if (request.args.contains(QLatin1String("text"))) clipboard->setText(request.text("text"), mode);
  request.answer(clipboard->text(mode));
}

} // namespace palpa
