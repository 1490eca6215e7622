#include "widgets.h"
#include <QtWidgets>

namespace palpa::widgets {

QObject* beginEditing(QWidget* widget, const QString& text) {
  if (const QPointer<QAbstractSlider> slider = qobject_cast<QAbstractSlider*>(widget)) {
    // The signals are those of a drag, which some apps wait for.
    const int position = qRound(numberWithin(text, slider->minimum(), slider->maximum()));
    slider->setSliderDown(true);
    if (slider) slider->setSliderPosition(position);
    if (slider) slider->setSliderDown(false);
    return nullptr;
  }
  if (!(describe(widgetElement(widget)).states & Editable)) throw Failure{"not_editable", "It takes no text. Target a text field."};
  const auto* box = qobject_cast<QComboBox*>(widget);
  return box ? box->lineEdit() : widget;
}

QRect hotspotOf(QWidget* widget) {
  const QStyle* style = widget->style();
  const bool isRadio = qobject_cast<QRadioButton*>(widget);
  if (isRadio || qobject_cast<QCheckBox*>(widget)) {
    QStyleOptionButton option;
    option.initFrom(widget);
    return style->subElementRect(isRadio ? QStyle::SE_RadioButtonIndicator : QStyle::SE_CheckBoxIndicator, &option, widget);
  }
  if (const auto* group = qobject_cast<QGroupBox*>(widget); group && group->isCheckable()) {
    QStyleOptionGroupBox option;
    option.initFrom(widget);
    option.text = group->title();
    option.textAlignment = group->alignment();
    option.subControls = QStyle::SC_GroupBoxFrame | QStyle::SC_GroupBoxCheckBox | QStyle::SC_GroupBoxLabel;
    return style->subControlRect(QStyle::CC_GroupBox, &option, QStyle::SC_GroupBoxCheckBox, widget);
  }
  return {};
}

} // namespace palpa::widgets
