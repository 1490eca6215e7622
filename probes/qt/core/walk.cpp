#include "keys.h"
#include "node_writer.h"
#include "requests.h"
#include "toolkit.h"
#include <QGuiApplication>
#include <QInputMethodQueryEvent>
#include <QSet>
#include <list>
#include <memory>

namespace palpa {
namespace {

constexpr int MAX_DEPTH = 200;
constexpr int VALUE_IN_TREE = 2000;

Elements childrenOf(const Element& e, const Query& query) {
  Elements all;
  e.kind->children(e, query, all);
  return all;
}

bool isListed(const Element& e, const Query& query) { return query.hidden || e.kind->shown(e); }

/// A tree within a budget: first what is on the screen, then the rest in document order.
class BoundedTree {
public:
  BoundedTree(const Query& query, int budget) : query(query), budget(budget) {}

  NodeWriter blindSpots;

  QByteArray of(const Elements& tops) {
    std::vector<Branch*> order;
    for (const Element& e : tops) order.push_back(&top.children.emplace_back(Branch{e}));
    std::stable_partition(order.begin(), order.end(), [](Branch* each) { return describe(each->element).states & Modal; });
    for (Branch* each : order) grow(*each, 0, true);
    for (size_t i = 0; i < deferred.size() && budget > 0; i++) grow(*deferred[i].first, deferred[i].second, false);
    writer.valueLength = VALUE_IN_TREE;
    writer.json = "[";
    const bool lacksTops = writeChildren(top, true);
    if (writer.json.back() == ',') writer.json.pop_back();
    return QByteArray::fromStdString(writer.json) + "],\"cut\":" + (cut || lacksTops ? "true" : "false");
  }

private:
  struct Branch {
    Element element;
    std::unique_ptr<Node> node = {};
    std::list<Branch> children = {};
    bool lacksChildren = false;
  };

  void grow(Branch& branch, int depth, bool onScreenOnly) {
    if (budget <= 0 || depth > MAX_DEPTH) return;
    const Element& e = branch.element;
    if (onScreenOnly && depth > 0 && (!e.kind->shown(e) || e.kind->place(e).isOffscreen())) {
      deferred.emplace_back(&branch, depth);
      return;
    }
    branch.node = std::make_unique<Node>(describe(e));
    if (!branch.node->isWrapper()) budget--;
    if (query.forText && !branch.node->name.isEmpty() && !branch.node->value && !branch.node->isNamedByHint)
      branch.node->restyled = e.kind->restyled(e, *branch.node);
    if (isForeign(e) && e.kind->shown(e)) blindSpots.list(e, *branch.node);
    for (const Element& child : childrenOf(e, query)) {
      if (!isListed(child, query)) continue;
      if (budget <= 0) branch.lacksChildren = true;
      if (branch.lacksChildren) break;
      Branch& inner = branch.children.emplace_back(Branch{child});
      grow(inner, depth + 1, onScreenOnly);
      if (inner.node && inner.node->isWrapper() && inner.node->look) branch.node->look = 31 * branch.node->look + inner.node->look;
    }
  }

  /// Gives whether some were left out.
  bool writeChildren(const Branch& branch, bool keepWrappers) {
    bool lacks = branch.lacksChildren;
    for (const Branch& child : branch.children) {
      if (!child.node)
        lacks = true;
      else if (child.node->isWrapper() && !keepWrappers)
        lacks |= writeChildren(child, false);
      else
        write(child);
    }
    return lacks;
  }

  void write(const Branch& branch) {
    std::string& json = writer.json;
    writer.open(branch.element, *branch.node);
    if (!branch.children.empty() || branch.lacksChildren) {
      json += ",\"children\":[";
      const bool lacks = writeChildren(branch, false);
      if (json.back() == ',') json.pop_back();
      json += lacks ? "],\"cut\":true" : "]";
      cut |= lacks;
    }
    json += "},";
  }

  const Query& query;
  int budget;
  bool cut = false;
  Branch top{};
  std::vector<std::pair<Branch*, int>> deferred;
  NodeWriter writer;
};

class Search {
public:
  Search(const Query& query, bool inRows) : query(query), inRows(inRows) {}
  NodeWriter writer;
  NodeWriter blindSpots;

  void inside(const Element& e, int depth = 0) {
    if (isForeign(e) || (inRows && e.kind->mayHideMatches(e, query))) blindSpots.list(e, describe(e));
    within(childrenOf(e, query), depth);
  }

  void within(const Elements& elements, int depth = 0) {
    for (const Element& e : elements) {
      if (found >= query.limit || depth > MAX_DEPTH) return;
      if (!isListed(e, query)) continue;
      consider(e);
      inside(e, depth + 1);
    }
  }

private:
  void consider(const Element& e) {
    if (!query.id.isEmpty() && !e.kind->id(e).contains(query.id)) return;
    if (!query.type.isEmpty() && !e.kind->type(e).contains(query.type)) return;
    const Node node = describe(e);
    if (!query.wants(node.role) || !query.accepts(node.text.isEmpty() ? node.name : node.name + u' ' + node.text)) return;
    // Scopes may lie within each other.
    const auto before = seen.size();
    seen.insert(keyOf(e));
    if (seen.size() == before) return;
    writer.list(e, node);
    found++;
  }

  const Query& query;
  const bool inRows;
  int found = 0;
  QSet<QByteArray> seen;
};

/// The selected text and the caret of whatever has the focus, as fields of a JSON object.
QByteArray selectionFields() {
  QObject* focus = QGuiApplication::focusObject();
  QInputMethodQueryEvent query(Qt::ImHints | Qt::ImCurrentSelection | Qt::ImCursorPosition);
  if (focus) QCoreApplication::sendEvent(focus, &query);
  if (!query.value(Qt::ImCursorPosition).isValid() || query.value(Qt::ImHints).toInt() & (Qt::ImhHiddenText | Qt::ImhSensitiveData))
    return {};
  return ",\"selection\":" + toJson(query.value(Qt::ImCurrentSelection).toString().left(VALUE_IN_TREE)) +
         ",\"caret\":" + QByteArray::number(query.value(Qt::ImCursorPosition).toInt());
}

Elements listedRoots(const Query& query) {
  Elements all = roots();
  all.erase(std::remove_if(all.begin(), all.end(), [&](const Element& e) { return !isListed(e, query); }), all.end());
  return all;
}

} // namespace

void serveWindows(const Request& request) {
  NodeWriter writer;
  for (const Element& e : listedRoots({}))
    if (const Node node = describe(e); node.is("window") || node.is("dialog")) writer.list(e, node);
  request.answerJson(writer.listing());
}

void serveTree(const Request& request) {
  Query query;
  query.hidden = request.flag("hidden");
  query.maxRows = request.number("maxRows", 1, 100000);
  query.forText = request.flag("forText");
  const Elements tops = request.key().isEmpty() ? listedRoots(query) : Elements{liveElement(request.key())};
  const Element front = elementFor(frontWindow());
  const QString title = front ? describe(front).name : QGuiApplication::applicationDisplayName();
  BoundedTree tree(query, request.number("maxNodes", 1, 500000));
  const QByteArray nodes = tree.of(tops);
  request.answerJson("{\"title\":" + toJson(title) + ",\"nodes\":" + nodes + selectionFields() +
                     ",\"blindSpots\":" + tree.blindSpots.listing() + '}');
}

void serveFind(const Request& request) {
  Query query;
  query.hidden = request.flag("hidden");
  query.limit = request.number("limit", 1, 500000);
  query.roles = request.names("roles");
  query.words = request.texts("words");
  query.id = request.text("objectId");
  query.type = request.text("class");
  Search search(query, request.flag("inRows"));
  search.writer.props = request.names("props");
  if (!request.args.contains(QLatin1String("scope"))) search.within(roots());
  for (const QByteArray& key : request.names("scope"))
    if (const Element scope = elementWithKey(key)) search.inside(scope);
  request.answerJson("{\"nodes\":" + search.writer.listing() + ",\"blindSpots\":" + search.blindSpots.listing() + '}');
}

void serveInspect(const Request& request) {
  NodeWriter writer;
  for (const QByteArray& key : request.names("keys"))
    if (const Element e = elementWithKey(key)) writer.list(e, describe(e));
  request.answerJson(writer.listing());
}

void serveRows(const Request& request) {
  const Element e = liveElement(request.key());
  const int offset = request.number("offset", 0, INT_MAX / 2);
  const int limit = request.number("limit", 0, 20000);
  NodeWriter writer;
  const auto add = [&](const Element& row) { writer.list(row, describe(row)); };
  const bool paged = e.kind->rows(e, offset, limit, add);
  const Node holder = describe(e);
  int total = holder.total;
  if (!paged) {
    Query query;
    query.hidden = holder.states & Collapsed;
    query.maxRows = query.limit = 100000;
    total = 0;
    const std::function<void(const Element&)> collect = [&](const Element& parent) {
      for (const Element& child : childrenOf(parent, query)) {
        if (!isListed(child, query)) continue;
        if (describe(child).isWrapper())
          collect(child);
        else if (total++ >= offset && total <= offset + limit)
          add(child);
      }
    };
    collect(e);
  }
  request.answerJson("{\"total\":" + QByteArray::number(qMax(0, total)) + (holder.lazy ? ",\"lazy\":true" : "") +
                     ",\"headers\":" + toJson(QJsonArray::fromStringList(holder.headers)) + ",\"rows\":" + writer.listing() + '}');
}

void serveScrollPage(const Request& request) {
  const Element e = liveElement(request.key());
  const Paging paging = e.kind->scrollPage(e);
  request.answer(QLatin1String(paging == Paging::Moved ? "moved" : paging == Paging::Loading ? "loading" : "end"));
}

void serveListPosition(const Request& request) {
  const Element e = liveElement(request.key());
  if (request.args.contains(QLatin1String("index"))) {
    e.kind->scrollTo(e, {request.number("index", 0, INT_MAX), request.args[QLatin1String("offset")].toDouble()});
    return request.answer();
  }
  const std::optional<ListPosition> position = e.kind->position(e);
  request.answer(position ? QJsonObject{{"index", position->index}, {"offset", position->offset}} : QJsonValue());
}

} // namespace palpa
