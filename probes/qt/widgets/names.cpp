#include "../core/labels.h"
#include "widgets.h"
#include <QCheckBox>
#include <QRadioButton>
#include <QtWidgets>

namespace palpa::widgets {
namespace {

/// How deep a field may sit in the wrapper that its label stands beside.
constexpr int WRAPPINGS = 2;

bool isBareToggle(QWidget* widget) {
  return (qobject_cast<QCheckBox*>(widget) || qobject_cast<QRadioButton*>(widget)) &&
         static_cast<QAbstractButton*>(widget)->text().trimmed().isEmpty();
}

/// The widget itself, or the field that it starts with.
QWidget* fieldIn(QWidget* widget, int depth = WRAPPINGS) {
  if (!widget || isField(widget)) return widget;
  if (depth == 0 || qobject_cast<QGroupBox*>(widget) || qobject_cast<QTabWidget*>(widget)) return nullptr;
  for (QObject* child : widget->children()) {
    auto* each = qobject_cast<QWidget*>(child);
    if (!each || each->isWindow() || each->isHidden()) continue;
    if (qobject_cast<QLabel*>(each)) return nullptr;
    if (QWidget* field = fieldIn(each, depth - 1)) return field;
  }
  return nullptr;
}

void collectLabels(QObject* parent, LabelMap& labelMap) {
  for (QObject* child : parent->children()) {
    auto* widget = qobject_cast<QWidget*>(child);
    if (!widget || widget->isWindow()) continue;
    const auto* label = qobject_cast<QLabel*>(widget);
    if (label && label->buddy()) {
      if (QWidget* field = isBareToggle(label->buddy()) ? label->buddy() : fieldIn(label->buddy())) labelMap.bind(widget, field);
    } else if (widget->isHidden())
      continue;
    else if (label)
      labelMap.addLabel(widget, label->text(), widget->geometry());
    else if (isBareToggle(widget))
      labelMap.addBareControl(widget, widget->geometry());
    else if (QWidget* field = fieldIn(widget); field)
      labelMap.addField(field, widget->geometry());
  }
}

} // namespace

bool isField(QWidget* widget) {
  if (qobject_cast<QAbstractScrollArea*>(widget)) return !qobject_cast<QScrollArea*>(widget);
  return qobject_cast<QLineEdit*>(widget) || qobject_cast<QComboBox*>(widget) || qobject_cast<QAbstractSpinBox*>(widget) ||
         (qobject_cast<QAbstractSlider*>(widget) && !qobject_cast<QScrollBar*>(widget)) || qobject_cast<QProgressBar*>(widget);
}

QString labelText(const QLabel* label) {
  const QString text = plainText(label->text(), label->textFormat());
  return label->buddy() ? withoutMnemonic(text) : text;
}

QString labelFor(QWidget* field) {
  QWidget* inner = field;
  for (int depth = 0; depth <= WRAPPINGS && !inner->isWindow(); depth++, inner = inner->parentWidget())
    if (const auto* label = static_cast<QLabel*>(labelMapOf(inner->parentWidget(), collectLabels).labelOf(field))) return labelText(label);
  return {};
}

bool namesAField(QWidget* label) { return !label->isWindow() && labelMapOf(label->parentWidget(), collectLabels).names(label); }

} // namespace palpa::widgets
