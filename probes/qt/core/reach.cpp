#include "keys.h"
#include "node_writer.h"
#include "requests.h"
#include "toolkit.h"
#include <QGuiApplication>

namespace palpa {
namespace {

bool descendsFrom(const QWindow* window, const QWindow* ancestor) {
  return window == ancestor || ancestor->isAncestorOf(window, QWindow::IncludeTransients);
}

const QWindow* rootOf(const QWindow* window) {
  const QWindow* above = window->parent(QWindow::IncludeTransients);
  return above ? rootOf(above) : window;
}

/// A window-modal dialog blocks its parent's whole family: the other dialogs and the floating docks too.
bool blocks(const QWindow* modal, const QWindow* window) {
  return !descendsFrom(window, modal) && (modal->modality() == Qt::ApplicationModal || rootOf(modal) == rootOf(window));
}

/// The middle first, then towards the corners, for what is only partly covered.
std::vector<QPoint> pointsIn(const QRect& area) {
  std::vector<QPoint> points;
  for (const int y : {4, 1, 7})
    for (const int x : {4, 1, 7}) points.emplace_back(area.x() + area.width() * x / 8, area.y() + area.height() * y / 8);
  return points;
}

} // namespace

Element modalOver(QWindow* window) {
  QWindow* latest = QGuiApplication::modalWindow();
  if (!latest || !window || window->type() == Qt::Popup || descendsFrom(window, latest)) return {};
  if (blocks(latest, window)) return elementFor(latest);
  // Each family may have a dialog of its own. The newest window comes first.
  for (QWindow* modal : QGuiApplication::topLevelWindows()) {
    if (!modal->isModal() || !modal->isVisible()) continue;
    if (descendsFrom(window, modal)) break;
    if (blocks(modal, window)) return elementFor(modal);
  }
  return {};
}

Element blockerOf(const Element& e) {
  const Element modal = modalOver(e.kind->window(e));
  return modal ? modal : e.kind->blocker(e);
}

void serveVisiblePart(const Request& request) {
  const Element e = elementWithKey(request.key());
  if (!e || !e.kind->shown(e)) return request.answer();
  request.answer(rectToJson(e.kind->place(e).visible));
}

void serveReach(const Request& request) {
  Element e = elementWithKey(request.key());
  if (e && e.kind->shown(e) && !blockerOf(e)) {
    e.kind->reveal(e);
    nextEpoch();
    e = elementWithKey(request.key());
  }
  if (!e) return request.answer();
  const Geometry place = e.kind->place(e);
  const QRect hotspot = e.kind->hotspot(e) & place.visible;
  const QJsonValue offset = request.args[QLatin1String("offset")];
  auto points =
      offset.isObject() ? std::vector{place.bounds.topLeft() + pointFrom(offset)} : pointsIn(hotspot.isEmpty() ? place.visible : hotspot);
  const auto outside = std::stable_partition(points.begin(), points.end(), [&](QPoint each) { return e.kind->contains(e, each); });
  if (outside != points.begin()) points.erase(outside, points.end());
  Element obstacle = blockerOf(e);
  const bool isDialog = obstacle && describe(obstacle).is("dialog");
  QPoint point = points.front();
  if (!obstacle && e.kind->shown(e)) {
    if (offset.isObject() && !place.bounds.contains(point))
      throw Failure{"bad_input", QStringLiteral("That point is outside the element, which is %1 by %2. Give x and y within it.")
                                     .arg(place.bounds.width())
                                     .arg(place.bounds.height())};
    if (!place.visible.contains(point))
      throw Failure{"hidden", "It has no size, or lies outside its window and cannot be scrolled into view. Resize the window."};
    const auto clear = std::find_if(points.begin(), points.end(), [&](QPoint each) { return !e.kind->cover(e, each); });
    if (clear == points.end())
      obstacle = e.kind->cover(e, point);
    else
      point = *clear;
  }
  NodeWriter writer;
  Node node = describe(e);
  if (e.kind->touchUse(e, point) == TouchUse::Only) node.native.push_back("touch");
  writer.list(e, node);
  if (obstacle) writer.list(obstacle, describe(obstacle));
  request.answerJson("{\"point\":" + toJson(QJsonObject{{"x", point.x()}, {"y", point.y()}}) + ",\"blocked\":" + toJson(isDialog) +
                     ",\"found\":" + writer.listing() + '}');
}

} // namespace palpa
