#include "element.h"
#include "keys.h"
#include <QDeadlineTimer>
#include <QGuiApplication>
#include <QMetaMethod>
#include <QScreen>
#include <QTextDocument>
#include <QTextDocumentFragment>

namespace palpa {

bool Query::accepts(const QString& text) const {
  if (words.isEmpty()) return true;
  const QString bare = text.contains(u'&') ? QString(text).remove(u'&') : text;
  return std::all_of(words.begin(), words.end(), [&](const QString& word) { return bare.contains(word, Qt::CaseInsensitive); });
}

Kind::Kind(char tag) : tag(tag) { registerKind(this); }

QByteArray Kind::token(const Element& e) const { return e.item ? QByteArray::number(qint64(e.item)) : QByteArray(); }

QVariant Kind::property(const Element& e, const QByteArray& name) const { return subject(e)->property(name.constData()); }

QVariant Kind::evaluate(const Element&, const QString&) const {
  throw Failure{"unsupported", "A script runs only on a QML element. Use set or call."};
}

QWindow* Kind::window(const Element& e) const {
  const Element above = parent(e);
  return above ? above.kind->window(above) : nullptr;
}

QImage Kind::grab(const Element& e) const {
  QWindow* own = window(e);
  return own && own->handle() ? own->screen()->grabWindow(own->winId()).toImage() : QImage();
}

Element Kind::cover(const Element& e, QPoint point) const {
  const Element above = parent(e);
  return above ? above.kind->cover(above, point) : Element();
}

Element Kind::blocker(const Element& e) const {
  const Element above = parent(e);
  return above ? above.kind->blocker(above) : Element();
}

void Kind::focus(const Element& e) const {
  if (const Element above = parent(e)) above.kind->focus(above);
}

QObject* Kind::beginEdit(const Element&, const QString&) const { throw Failure{"not_editable", "It takes no text. Target a text field."}; }
void Kind::select(const Element&, const Element&) const { throw Failure{"unsupported", "It has no items to select. Click the item."}; }
void Kind::toggle(const Element&) const { throw Failure{"unsupported", "It cannot be toggled. Click it."}; }
void Kind::expand(const Element&, bool) const { throw Failure{"unsupported", "It cannot be expanded. Click it."}; }

/// Whether a window container holds a Qt Quick window, which is listed by itself. Qt does not say which window it holds.
static bool showsOwnScene(const Element& e) {
  const QWindowList windows = e.object->inherits("QWindowContainer") ? QGuiApplication::allWindows() : QWindowList();
  return std::any_of(windows.begin(), windows.end(), [&](const QWindow* window) {
    return window->inherits("QQuickWindow") && QRect(window->mapToGlobal(QPoint()), window->size()) == e.kind->place(e).bounds;
  });
}

static bool isViewOfDocument(const Element& e) {
  static auto* known = new QHash<QByteArray, bool>;
  static const QByteArrayList classes{"QWebEngineView", "QQuickWebEngineView", "QWebView",
                                      "QQuickWebView",  "QWindowContainer",    "QAxWidget"};
  if (e.item || e.index.isValid()) return false;
  const char* type = e.object->metaObject()->className();
  auto entry = known->find(QByteArray::fromRawData(type, int(qstrlen(type))));
  if (entry == known->end())
    entry =
        known->insert(type, std::any_of(classes.begin(), classes.end(), [&](const QByteArray& name) { return e.object->inherits(name); }));
  return *entry;
}

bool isForeign(const Element& e) { return isViewOfDocument(e) && !showsOwnScene(e); }

Node describe(const Element& e) {
  Node node;
  e.kind->describe(e, node);
  if ((node.is("generic") || node.is("group")) && isViewOfDocument(e)) node.role = "document";
  return node;
}

QString plainText(const QString& text, Qt::TextFormat format) {
  const bool mayHaveMarkup = format != Qt::PlainText && (text.contains(u'<') || text.contains(u'&'));
  const bool isRich = mayHaveMarkup && (format == Qt::RichText || Qt::mightBeRichText(text));
  return isRich ? QTextDocumentFragment::fromHtml(text).toPlainText().remove(QChar(0xfffc)) : text;
}

QString withoutMnemonic(const QString& text) {
  if (!text.contains(u'&')) return text;
  QString bare;
  for (int i = 0; i < text.size(); i++) {
    if (text[i] == u'&' && i + 1 < text.size() && !text[i + 1].isSpace()) i++;
    bare += text[i];
  }
  return bare;
}

QString inDrawnCase(QString text, const QFont& font) {
  if (font.capitalization() == QFont::AllUppercase || font.capitalization() == QFont::SmallCaps) return text.toUpper();
  if (font.capitalization() == QFont::AllLowercase) return text.toLower();
  for (int i = 0; font.capitalization() == QFont::Capitalize && i < text.size(); i++)
    if (i == 0 || text.at(i - 1).isSpace()) text[i] = text.at(i).toUpper();
  return text;
}

bool isListenedTo(const QObject* object, const char* signature) {
  struct Connections : QObject {
    using QObject::isSignalConnected;
  };
  const int signal = object->metaObject()->indexOfSignal(signature);
  return signal >= 0 && (object->*&Connections::isSignalConnected)(object->metaObject()->method(signal));
}

Paging fetchRows(QAbstractItemModel* model, const QModelIndex& parent) {
  if (!model->canFetchMore(parent)) return Paging::End;
  const int before = model->rowCount(parent);
  model->fetchMore(parent);
  return model->rowCount(parent) > before ? Paging::Moved : Paging::Loading;
}

void fetchRowsBeyond(QAbstractItemModel* model, const QPersistentModelIndex& parent, int count) {
  constexpr int FETCH_MS = 10000;
  const QDeadlineTimer deadline(FETCH_MS);
  while (model->rowCount(parent) <= count && !deadline.hasExpired() && fetchRows(model, parent) == Paging::Moved) continue;
}

double numberWithin(const QString& text, double least, double most) {
  bool ok = false;
  const double number = text.toDouble(&ok);
  if (ok && number >= least && number <= most) return number;
  throw Failure{"bad_input", QStringLiteral("It takes a number from %1 to %2. Give one of those.").arg(least).arg(most)};
}

} // namespace palpa
