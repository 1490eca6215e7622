// The controls that choose one of several values: Tumbler, PathView, RangeSlider and SpinBox.
#include "quick.h"
#include <QAbstractItemModel>
#include <QDeadlineTimer>
#include <QJSValue>
#include <QRegularExpression>

namespace palpa::quick {
namespace {

constexpr int MOST_DELEGATES = 2000;
constexpr int TEXTS_KEPT_MS = 2000;

QString textInModel(QVariant model, int index) {
  if (model.userType() == qMetaTypeId<QJSValue>()) model = model.value<QJSValue>().toVariant();
  if (const auto* items = qobject_cast<QAbstractItemModel*>(model.value<QObject*>())) {
    const QList<int> roles = items->roleNames().keys();
    return roles.isEmpty() ? QString() : items->index(index, 0).data(*std::min_element(roles.begin(), roles.end())).toString();
  }
  return model.canConvert<QVariantList>() && !model.toList().isEmpty() ? model.toList().value(index).toString() : QString::number(index);
}

QString drawnText(QQuickItem* picker, int index) {
  QQuickItem* view = viewIn(picker);
  const QQuickItem* delegate = view ? delegateAt(view, index) : nullptr;
  return delegate ? textsIn(delegate).join(u' ') : QString();
}

/// What the delegates of one picker showed, when all had been made.
struct DrawnTexts {
  QPointer<QObject> picker;
  QStringList texts;
  QDeadlineTimer fresh;
};

DrawnTexts& drawnTexts() {
  static auto* kept = new DrawnTexts;
  return *kept;
}

double numberIn(const QString& text) {
  static const QRegularExpression number("^[^\\d-]*(-?\\d+(?:[.,]\\d+)?)\\D*$");
  const QRegularExpressionMatch found = number.match(text);
  return found.hasMatch() ? found.captured(1).replace(u',', u'.').toDouble() : qQNaN();
}

} // namespace

QQuickItem* viewIn(QQuickItem* item) {
  if (!item || item->inherits("QQuickPathView") || item->inherits("QQuickListView")) return item;
  for (QQuickItem* child : item->childItems())
    if (QQuickItem* view = viewIn(child)) return view;
  return nullptr;
}

QObject* rangeEndOf(const QQuickItem* handle) {
  const QQuickItem* slider = handle->parentItem();
  if (!slider || !slider->inherits("QQuickRangeSlider")) return nullptr;
  for (const char* name : {"first", "second"})
    if (QObject* end = slider->property(name).value<QObject*>(); end && end->property("handle").value<QObject*>() == handle) return end;
  return nullptr;
}

int indexOnPath(const QQuickItem* delegate) {
  QQuickItem* view = delegate->parentItem();
  if (!view || !view->inherits("QQuickPathView")) return -1;
  const int count = view->property("count").toInt();
  const int current = view->property("currentIndex").toInt();
  // From the current one outwards, as only those near it are made.
  for (int step = 0; step < qMin(count, MOST_DELEGATES); step++) {
    const int index = (current + count + (step % 2 ? (step + 1) / 2 : -step / 2)) % count;
    if (delegateAt(view, index) == delegate) return index;
  }
  return -1;
}

void readDelegates(QQuickItem* start) {
  const QPointer<QQuickItem> picker(start), view(viewIn(start));
  const int count = picker->property("count").toInt();
  if (!view || count > MOST_DELEGATES || (drawnTexts().picker == start && !drawnTexts().fresh.hasExpired())) return;
  drawnTexts() = {};
  // Those that are drawn tell nothing of the rest: 15 is shown as in the model, and 7 as 07.
  bool lacksSome = false;
  for (int index = 0; index < count && !lacksSome; index++) lacksSome = drawnText(picker, index).isEmpty();
  if (!lacksSome) return;
  // For a moment the view makes all its delegates. It does not move, so the app hears of no other choice.
  const bool isPath = view->inherits("QQuickPathView");
  const QByteArrayList names = isPath ? QByteArrayList{"pathItemCount"} : QByteArrayList{"displayMarginBeginning", "displayMarginEnd"};
  QVariantList before;
  for (const QByteArray& name : names) before << view->property(name), view->setProperty(name, isPath ? count : 1000000);
  if (view && !isPath) QMetaObject::invokeMethod(view, "forceLayout");
  QStringList texts;
  for (int index = 0; picker && index < count; index++) texts << drawnText(picker, index);
  for (int each = 0; view && each < names.size(); each++) view->setProperty(names[each], before[each]);
  drawnTexts() = {picker.data(), texts, QDeadlineTimer(TEXTS_KEPT_MS)};
}

QString choiceAt(QQuickItem* box, int index) {
  QString text;
  if (box->inherits("QQuickComboBox"))
    return QMetaObject::invokeMethod(box, "textAt", Q_RETURN_ARG(QString, text), Q_ARG(int, index)), text;
  if (index < 0) return {};
  text = drawnText(box, index);
  if (text.isEmpty() && drawnTexts().picker == box) text = drawnTexts().texts.value(index);
  return text.isEmpty() ? textInModel(box->property("model"), index) : text;
}

QString spinValueShownAs(QQuickItem* box, const QString& text) {
  const int from = box->property("from").toInt(), to = box->property("to").toInt();
  const auto isShownAs = [&](const QString& shown) { return shown == text || numberIn(shown) == numberIn(text); };
  const auto textsOf = [&](int first, int count) {
    const QString script = "Array.from({ length: %2 }, (_, at) => this.textFromValue(%1 + at, this.locale))";
    return evaluateOn(box, script.arg(first).arg(count)).toStringList();
  };
  const int least = qMin(from, to);
  const qint64 count = qAbs(qint64(to) - from) + 1;
  if (count > 10 * MOST_DELEGATES || isShownAs(textsOf(text.toInt(), 1).value(0))) return text;
  const QStringList texts = textsOf(least, int(count));
  const auto found = std::find_if(texts.begin(), texts.end(), isShownAs);
  if (found != texts.end()) return QString::number(least + (found - texts.begin()));
  throw Failure{"bad_input",
                QStringLiteral("It shows values from %1 to %2. Give one of those.").arg(texts.value(0), texts.value(int(count) - 1))};
}

} // namespace palpa::quick
