#pragma once
#include "element.h"
#include <QHash>
#include <string>

namespace palpa {

/// Writes nodes as JSON, several times faster than QJsonDocument does.
class NodeWriter {
public:
  /// The toolkit's properties to put in each node.
  QByteArrayList props;
  /// Values are cut to this many characters.
  int valueLength = INT_MAX;
  std::string json;

  /// Writes a node without its closing brace, so that the caller can add to it.
  void open(const Element& e, const Node& node);
  /// Adds a node to `nodes`, and what is above it to `above`.
  void list(const Element& e, const Node& node);
  /// `{"nodes":[…],"above":[…]}` of all that was listed.
  QByteArray listing() const;

private:
  void text(const char* name, const QString& value);
  void texts(const char* name, const QStringList& values);
  void quoted(const QString& value);
  QByteArray keyAbove(const Element& e);

  std::string nodes;
  std::string above;
  /// From an ancestor's key to that of the nearest, itself included, that is no wrapper.
  QHash<QByteArray, QByteArray> standIns;
};

} // namespace palpa
