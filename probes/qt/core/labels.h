#pragma once
#include "keys.h"
#include <QHash>

namespace palpa {

/// Which label names which field, among the children of one parent.
class PALPA_API LabelMap {
public:
  void addLabel(QObject* label, const QString& text, const QRectF& box);
  /// `box` is that of the field, or of the child that holds it.
  void addField(QObject* field, const QRectF& box);
  /// A dial or a wheel. Its caption is often centred above it, with other texts around.
  void addKnob(QObject* knob, const QRectF& box);
  /// A check box, a radio button or a switch that shows no text. Its label may also follow it.
  void addBareControl(QObject* control, const QRectF& box);
  void bind(QObject* label, QObject* field);
  /// Binds each free label to the nearest free field that it stands before.
  void bindByPlace();

  QObject* labelOf(QObject* field) const { return labelsByField.value(field); }
  bool names(QObject* label) const { return fieldsByLabel.contains(label); }

private:
  struct Placed {
    QObject* object;
    QRectF box;
    bool endsInColon;
    bool isSign = false;
  };
  std::vector<Placed> labels;
  std::vector<Placed> fields;
  std::vector<Placed> knobs;
  std::vector<Placed> bareControls;
  QHash<QObject*, QObject*> labelsByField;
  QHash<QObject*, QObject*> fieldsByLabel;
};

/// Worked out by `collect` at most once for each request.
PALPA_API const LabelMap& labelMapOf(QObject* parent, void (*collect)(QObject* parent, LabelMap&));

} // namespace palpa
