#include "node_writer.h"
#include "activity.h"
#include "keys.h"
#include "requests.h"
#include "values.h"

namespace palpa {
namespace {

constexpr const char* STATE_NAMES[] = {"disabled",  "checked",  "unchecked", "mixed",     "selected",  "expanded",  "collapsed",  "focused",
                                       "editable",  "readonly", "password",  "multiline", "invalid",   "hidden",    "offscreen",  "modal",
                                       "clickable", "label",    "default",   "active",    "minimized", "maximized", "fullscreen", "pixels"};

/// What has no text of its own, such as a size, is written as `read` prints it.
QString propertyText(const QVariant& value) {
  if (const QString text = value.toString(); !text.isEmpty()) return text;
  const QJsonValue json = valueToJson(value);
  return json.isString() ? json.toString() : QString::fromUtf8(toJson(json));
}

void closeList(std::string& json, char bracket) {
  if (json.back() == ',') json.pop_back();
  json += bracket;
}

} // namespace

void NodeWriter::quoted(const QString& value) {
  json += '"';
  for (const QChar each : value) {
    const char16_t unit = each.unicode();
    if (unit >= 0x20 && unit < 0x7f && unit != '"' && unit != '\\') {
      json += char(unit);
      continue;
    }
    json += "\\u";
    for (int shift = 12; shift >= 0; shift -= 4) json += "0123456789abcdef"[(unit >> shift) & 15];
  }
  json += '"';
}

void NodeWriter::text(const char* name, const QString& value) {
  json.append(",\"").append(name).append("\":");
  quoted(value);
}

void NodeWriter::texts(const char* name, const QStringList& values) {
  json.append(",\"").append(name).append("\":[");
  for (const QString& value : values) {
    quoted(value);
    json += ',';
  }
  closeList(json, ']');
}

void NodeWriter::open(const Element& e, const Node& node) {
  const bool shown = e.kind->shown(e);
  const Geometry place = shown ? e.kind->place(e) : Geometry();
  const quint32 states = node.states | (shown ? 0u : Hidden) | (place.isOffscreen() ? Offscreen : 0u);
  json.append("{\"key\":\"").append(keyOf(e).constData()).append("\",\"role\":\"").append(node.role).append("\",\"states\":[");
  for (size_t bit = 0; bit < std::size(STATE_NAMES); bit++)
    if (states & (1u << bit)) json.append("\"").append(STATE_NAMES[bit]).append("\",");
  closeList(json, ']');
  text("name", node.name);
  if (!node.text.isEmpty() && node.text != node.name) text("text", node.text);
  if (!node.restyled.isEmpty() && node.restyled != node.name) text("restyled", node.restyled);
  if (node.value) text("value", node.value->left(valueLength));
  if (node.value && valueLength >= 0 && node.value->size() > valueLength) text("digest", QString::number(qHash(*node.value)));
  if (!node.rawValue.isEmpty()) text("rawValue", node.rawValue);
  if (node.popup) text("popup", QString::fromUtf8(keyOf(*node.popup)));
  if (!node.scroll.isEmpty()) text("scroll", node.scroll);
  if (node.look) text("look", QString::number(node.look));
  if (node.isNamedByHint) json += ",\"isNamedByHint\":true";
  if (node.hasNoCurrent) json += ",\"hasNoCurrent\":true";
  if (node.lazy) json += ",\"lazy\":true";
  if (node.withheld) json += ",\"withheld\":true";
  if (node.ticking || (activity::isAnyTicking() && activity::isTicking(e.object))) json += ",\"ticking\":true";
  if (node.holdMs > 0) json.append(",\"holdMs\":").append(std::to_string(node.holdMs));
  if (const QString id = e.kind->id(e); !id.isEmpty()) text("id", id);
  if (const QString type = e.kind->type(e); !type.isEmpty()) text("class", type);
  if (const QRect& box = place.bounds; !box.isNull()) {
    json.append(",\"bounds\":{\"x\":").append(std::to_string(box.x())).append(",\"y\":").append(std::to_string(box.y()));
    json.append(",\"width\":").append(std::to_string(box.width())).append(",\"height\":").append(std::to_string(box.height())) += '}';
  }
  if (!node.native.empty()) texts("native", QStringList(node.native.begin(), node.native.end()));
  if (node.cells) texts("cells", *node.cells);
  if (!node.headers.isEmpty()) texts("headers", node.headers);
  if (node.index >= 0) json.append(",\"index\":").append(std::to_string(node.index));
  if (node.total >= 0) json.append(",\"total\":").append(std::to_string(node.total));
  if (props.isEmpty()) return;
  json += ",\"props\":{";
  for (const QByteArray& name : props) {
    const QVariant value = e.kind->property(e, name);
    if (!value.isValid()) continue;
    quoted(QString::fromUtf8(name));
    json += ':';
    quoted(node.states & Password && name.toLower().endsWith("text") ? node.value.value_or(QString()) : propertyText(value));
    json += ',';
  }
  closeList(json, '}');
}

QByteArray NodeWriter::keyAbove(const Element& e) {
  const Element parent = e.kind->parent(e);
  if (!parent) return {};
  const QByteArray key = keyOf(parent);
  if (const auto known = standIns.constFind(key); known != standIns.constEnd()) return *known;
  // Menus can hold each other, and this ends such a ring.
  standIns.insert(key, {});
  const QByteArray next = keyAbove(parent);
  Node node = describe(parent);
  if (node.isWrapper()) return *standIns.insert(key, next);
  if (node.value) node.value->truncate(200);
  json.swap(above);
  open(parent, node);
  if (!next.isEmpty()) text("up", QString::fromLatin1(next));
  json += "},";
  json.swap(above);
  return *standIns.insert(key, key);
}

void NodeWriter::list(const Element& e, const Node& node) {
  const QByteArray up = keyAbove(e);
  json.swap(nodes);
  open(e, node);
  if (!up.isEmpty()) text("up", QString::fromLatin1(up));
  json += "},";
  json.swap(nodes);
}

QByteArray NodeWriter::listing() const {
  std::string all = "{\"nodes\":[" + nodes;
  closeList(all, ']');
  all.append(",\"above\":[").append(above);
  closeList(all, ']');
  return QByteArray::fromStdString(all + '}');
}

} // namespace palpa
