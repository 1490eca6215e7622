#include "widgets.h"
#include <QDateTimeEdit>
#include <QLineEdit>
#include <QSpinBox>
#include <QtWidgets>

namespace palpa::widgets {

namespace {

/// The moment that a date or a time in ISO form stands for. Invalid for other text.
QDateTime momentIn(const QDateTimeEdit* editor, const QString& text) {
  QDateTime moment = QDateTime::fromString(text, Qt::ISODate);
  if (const QTime time = QTime::fromString(text, Qt::ISODate); time.isValid() && text.contains(u':'))
    moment = QDateTime(editor->date(), time);
  if (!moment.isValid()) return {};
  if (!(editor->displayedSections() & QDateTimeEdit::TimeSections_Mask)) moment.setTime(editor->time());
  if (moment < editor->minimumDateTime() || moment > editor->maximumDateTime())
    throw Failure{"bad_input", "That is outside the dates that it takes."};
  return moment;
}

} // namespace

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
  if (auto* dates = qobject_cast<QDateTimeEdit*>(widget))
    if (const QDateTime moment = momentIn(dates, text); moment.isValid()) return dates->setDateTime(moment), nullptr;
  bool isNumber = false;
  text.toDouble(&isNumber);
  if (isNumber && (qobject_cast<QSpinBox*>(widget) || qobject_cast<QDoubleSpinBox*>(widget)) && widget->metaObject()->className()[0] == 'Q')
    numberWithin(text, widget->property("minimum").toDouble(), widget->property("maximum").toDouble());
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
