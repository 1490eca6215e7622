#include "labels.h"
#include <QRegularExpression>
#include <unordered_map>

namespace palpa {
namespace {

// The limits are those of src/core/model/labels.ts. A scene has no markup that groups a label with its field, so more is asked here:
// a label above ends in a colon or is part of a form, and one on the left is close by.
constexpr int LONGEST_LABEL = 80;
constexpr double LARGEST_DROP = 24;
constexpr double FARTHEST_ABOVE = 60;
constexpr double FARTHEST_AFTER = 24;
/// A unit such as € names a field only if no word on its line does.
constexpr double SIGN_RANK = 165;

/// How far a label is from a field that it reads as naming, or a negative number where it does not.
double distanceBefore(const QRectF& label, bool isPlainlyLabel, const QRectF& field) {
  const double middle = label.center().y();
  const double gap = field.left() - label.right();
  if (middle >= field.top() && middle <= field.bottom())
    return gap > -4 && gap < 160 && (isPlainlyLabel || field.height() < 60 || (gap < FARTHEST_AFTER && field.height() < 250)) ? gap + 4
                                                                                                                              : -1;
  const double drop = field.top() - label.bottom();
  return isPlainlyLabel && drop > -4 && drop <= LARGEST_DROP && qAbs(field.left() - label.left()) < 16 ? 200 + drop : -1;
}

} // namespace

void LabelMap::addLabel(QObject* label, const QString& text, const QRectF& box) {
  const bool isSign = std::none_of(text.begin(), text.end(), [](QChar each) { return each.isLetterOrNumber(); });
  // A clock or a reading changes, and would take the name of its neighbour with it.
  static const QRegularExpression reading(R"(^\P{L}*\d[:.]\d\P{L}*$|: .*[^:\s]\s*$)");
  if (!text.isEmpty() && text.size() <= LONGEST_LABEL && !text.contains(reading))
    labels.push_back({label, box, text.trimmed().endsWith(u':'), isSign});
}

void LabelMap::addField(QObject* field, const QRectF& box) { fields.push_back({field, box, false}); }

void LabelMap::addKnob(QObject* knob, const QRectF& box) {
  addField(knob, box);
  knobs.push_back({knob, box, false});
}

void LabelMap::addBareControl(QObject* control, const QRectF& box) { bareControls.push_back({control, box, false}); }

void LabelMap::bind(QObject* label, QObject* field) {
  if (names(label) || labelOf(field)) return;
  labelsByField.insert(field, label);
  fieldsByLabel.insert(label, field);
}

void LabelMap::bindByPlace() {
  const auto level = [](const Placed& label) { return label.box.center().y(); };
  std::sort(labels.begin(), labels.end(), [&](const Placed& a, const Placed& b) { return level(a) < level(b); });
  // Elsewhere a text over a field may be a heading or a message.
  const bool isForm = labels.size() == fields.size();
  std::vector<std::tuple<double, QObject*, QObject*>> pairs;
  for (const Placed& field : fields) {
    if (labelOf(field.object)) continue;
    auto label = std::partition_point(labels.begin(), labels.end(),
                                      [&](const Placed& each) { return level(each) < field.box.top() - FARTHEST_ABOVE; });
    for (; label != labels.end() && level(*label) <= field.box.bottom(); ++label)
      if (const double distance = distanceBefore(label->box, label->endsInColon || isForm, field.box); distance >= 0)
        pairs.emplace_back(label->isSign ? qMax(distance, SIGN_RANK) : distance, label->object, field.object);
  }
  for (const Placed& knob : knobs)
    for (const Placed& label : labels) {
      const double drop = knob.box.top() - label.box.bottom(), middle = label.box.center().x();
      if (drop > -4 && drop <= LARGEST_DROP && middle >= knob.box.left() && middle <= knob.box.right())
        pairs.emplace_back(200 + drop, label.object, knob.object);
    }
  // After the fields on a label's own line, and before those under it. Of a label on each side, the nearer is taken.
  const auto rank = [](double gap) { return 170 + qMin(gap, 160.0) / 8; };
  const bool isRowOfOne = bareControls.size() == 1 && fields.empty();
  for (const Placed& control : bareControls)
    for (const Placed& label : labels) {
      if (label.box.bottom() <= control.box.top() || label.box.top() >= control.box.bottom()) continue;
      const double before = control.box.left() - label.box.right(), after = label.box.left() - control.box.right();
      if (before > -4 && (before < 160 || label.endsInColon || isRowOfOne))
        pairs.emplace_back(rank(label.endsInColon ? -4 : before), label.object, control.object);
      if (after > -4 && after < FARTHEST_AFTER && !label.endsInColon) pairs.emplace_back(rank(after + 0.5), label.object, control.object);
    }
  std::stable_sort(pairs.begin(), pairs.end(), [](const auto& a, const auto& b) { return std::get<0>(a) < std::get<0>(b); });
  for (const auto& [distance, label, control] : pairs) bind(label, control);
}

const LabelMap& labelMapOf(QObject* parent, void (*collect)(QObject*, LabelMap&)) {
  static auto* known = new std::unordered_map<QObject*, LabelMap>;
  static quint64 knownIn = 0;
  if (std::exchange(knownIn, epoch()) != epoch()) known->clear();
  const auto [entry, isNew] = known->try_emplace(parent);
  if (isNew) {
    collect(parent, entry->second);
    entry->second.bindByPlace();
  }
  return entry->second;
}

} // namespace palpa
