#pragma once
#include <QByteArray>
#include <QFont>
#include <QImage>
#include <QModelIndex>
#include <QPointer>
#include <QRect>
#include <QStringList>
#include <QVariant>
#include <QWindow>
#include <cmath>
#include <functional>
#include <optional>
#include <vector>

#if defined(PALPA_LINKED)
#define PALPA_API
#elif defined(PALPA_CORE)
#define PALPA_API Q_DECL_EXPORT
#else
#define PALPA_API Q_DECL_IMPORT
#endif

namespace palpa {

/// Thrown to answer a request with one of palpa's error codes.
struct Failure {
  const char* code;
  QString message;
  /// Events had reached the app before this.
  bool delivered = false;
};

/// In the order of the names in node_writer.cpp.
enum State : quint32 {
  Disabled = 1 << 0,
  Checked = 1 << 1,
  Unchecked = 1 << 2,
  Mixed = 1 << 3,
  Selected = 1 << 4,
  Expanded = 1 << 5,
  Collapsed = 1 << 6,
  Focused = 1 << 7,
  Editable = 1 << 8,
  Readonly = 1 << 9,
  Password = 1 << 10,
  Multiline = 1 << 11,
  Invalid = 1 << 12,
  Hidden = 1 << 13,
  Offscreen = 1 << 14,
  Modal = 1 << 15,
  Clickable = 1 << 16,
  Label = 1 << 17,
  Default = 1 << 18,
  Active = 1 << 19,
  Minimized = 1 << 20,
  Maximized = 1 << 21,
  Fullscreen = 1 << 22,
  Pixels = 1 << 23,
};

class Kind;

/// An object, or an item within one. It is valid only until the app's code runs again: keep its key for longer.
struct Element {
  const Kind* kind = nullptr;
  QObject* object = nullptr;
  qintptr item = 0;
  QModelIndex index = {};

  explicit operator bool() const { return kind != nullptr; }
  bool operator==(const Element& other) const {
    return kind == other.kind && object == other.object && item == other.item && index == other.index;
  }
};

struct Node {
  const char* role = "generic";
  QString name;
  QString text;
  /// Its text as it is drawn, where a font changes the letter case. Only a tree that is read for its text has it.
  QString restyled;
  std::optional<QString> value;
  /// A spin box's number, or a date in ISO form.
  QString rawValue;
  /// Changes when the content is scrolled.
  QString scroll;
  /// Changes with the picture that it shows. In a tree, a wrapper's counts for the node around it.
  size_t look = 0;
  /// The list that a combo box opens, where the choice has to be made there.
  std::optional<Element> popup;
  /// An item that its list does not offer.
  bool withheld = false;
  /// Its model has rows beyond `total` that it has not loaded.
  bool lazy = false;
  /// A list that keeps no current item.
  bool hasNoCurrent = false;
  bool isNamedByHint = false;
  /// Its name or value comes from something inside it that changes by itself.
  bool ticking = false;
  /// How long it must stay pressed to act.
  int holdMs = 0;
  quint32 states = 0;
  /// `select`, `toggle` and `expand`, where the kind does them itself.
  std::vector<const char*> native;
  std::optional<QStringList> cells;
  QStringList headers;
  int index = -1;
  int total = -1;

  void set(State state, bool on = true) { states = on ? states | state : states & ~state; }
  void setChecked(int checkState) { set(checkState == Qt::Checked ? Checked : checkState == Qt::Unchecked ? Unchecked : Mixed); }
  void setText(const QString& content, bool readOnly, bool secret = false) {
    value = secret ? QString(content.size(), QChar(0x2022)) : content;
    set(readOnly ? Readonly : Editable);
    set(Password, secret);
  }
  bool is(const char* other) const { return qstrcmp(role, other) == 0; }
  bool isWrapper() const { return is("generic") && name.isEmpty() && !(states & (Clickable | Pixels)); }
};

/// In global logical pixels. `visible` is the part that no ancestor clips away.
struct Geometry {
  QRect bounds;
  QRect visible;
  bool isOffscreen() const { return !bounds.isEmpty() && visible.isEmpty(); }
};

/// The first row in view, and how far the view is scrolled past that row's start.
struct ListPosition {
  int index = 0;
  double offset = 0;
};

/// What came of going on to the next rows. `Loading` means that the model was asked for more, and has given none yet.
enum class Paging { Moved, Loading, End };

/// Whether a press needs a finger. `Maybe` is for what asks for touch events, and may or may not heed the mouse too.
enum class TouchUse { Unknown, Maybe, Only };

using Elements = std::vector<Element>;

/// What a walk is after, so that a view need not hand out a million rows.
struct PALPA_API Query {
  bool hidden = false;
  /// In a tree, the rows to give from the first on screen. In a search it is 0.
  int maxRows = 0;
  int limit = 1;
  /// A tree that is read for its text also has the headers of its views.
  bool forText = false;
  QByteArrayList roles;
  QStringList words;
  QString id;
  QString type;

  bool wants(const char* role) const { return roles.isEmpty() || roles.contains(QByteArray::fromRawData(role, int(qstrlen(role)))); }
  /// Items have neither an id nor a class.
  bool wantsItem(const char* role) const { return id.isEmpty() && type.isEmpty() && wants(role); }
  bool accepts(const QString& text) const;
};

/// How one sort of element is seen and worked. There is one instance of each, known in keys by its tag.
class PALPA_API Kind {
public:
  explicit Kind(char tag);
  virtual ~Kind() = default;
  const char tag;

  /// What tells an item from the others of its object.
  virtual QByteArray token(const Element& e) const;
  /// Completes an element from a token. Both come from outside, so it checks the object's type and the item's existence.
  virtual bool restore(Element& e, const QByteArray& token) const = 0;

  virtual void describe(const Element& e, Node& node) const = 0;
  /// For `Node::restyled`.
  virtual QString restyled(const Element&, const Node&) const { return {}; }
  virtual QString id(const Element&) const { return {}; }
  virtual QString type(const Element&) const { return {}; }
  virtual bool shown(const Element& e) const = 0;
  virtual Geometry place(const Element& e) const = 0;
  virtual Element parent(const Element& e) const = 0;
  virtual void children(const Element&, const Query&, Elements&) const {}
  /// Describes a page of rows as it goes, since a view may have to scroll to each. False where it has none.
  virtual bool rows(const Element&, int /*offset*/, int /*limit*/, const std::function<void(const Element&)>&) const { return false; }
  /// Only a view that has not created all its rows has one.
  virtual std::optional<ListPosition> position(const Element&) const { return {}; }
  virtual void scrollTo(const Element&, ListPosition) const {}
  /// Scrolls such a view on by a page.
  virtual Paging scrollPage(const Element&) const { return Paging::End; }
  /// Whether such a view may have a match among the rows that it has not created.
  virtual bool mayHideMatches(const Element& e, const Query&) const { return position(e).has_value(); }

  /// The object whose properties, methods and signals stand for the element.
  virtual QObject* subject(const Element& e) const { return e.object; }
  virtual QVariant property(const Element& e, const QByteArray& name) const;
  /// `url:line:column`, where the toolkit knows it.
  virtual QString origin(const Element&) const { return {}; }
  virtual QVariant evaluate(const Element& e, const QString& script) const;

  /// The window that takes the element's input.
  virtual QWindow* window(const Element& e) const;
  /// Of a top-level element.
  virtual QImage grab(const Element& e) const;
  /// Makes Qt treat a top-level element as active where the window system will not.
  virtual void assumeActive(const Element&) const {}
  virtual void reveal(const Element&) const {}
  /// The part that reacts to a click, where that is not the whole.
  virtual QRect hotspot(const Element&) const { return {}; }
  /// For a point within its bounds, which a rotated element does not fill.
  virtual bool contains(const Element&, QPoint) const { return true; }
  virtual TouchUse touchUse(const Element&, QPoint) const { return TouchUse::Unknown; }
  virtual bool hasPinchArea(const Element&, QPoint) const { return false; }
  /// What would take a click at this point instead.
  virtual Element cover(const Element& e, QPoint point) const;
  /// After a press: takes it back from something over the element that might have passed it on, and did not. Gives whether it had to.
  virtual bool withdrawStrayPress(const Element&, QPoint) const { return false; }
  /// A dialog or popup within the toolkit that keeps all input away.
  virtual Element blocker(const Element& e) const;

  virtual void focus(const Element& e) const;
  /// A label can be given the focus by force, and then drops what is typed.
  virtual bool takesKeys(const Element&) const { return true; }
  /// Gives the object to put the text in, or nothing where the value is set by now.
  virtual QObject* beginEdit(const Element& e, const QString& text) const;
  virtual void endEdit(const Element&, QObject* /*editor*/) const {}
  virtual void select(const Element& e, const Element& item) const;
  virtual void toggle(const Element& e) const;
  virtual void expand(const Element& e, bool open) const;
};

PALPA_API Node describe(const Element& e);
/// Whether it is a view of another toolkit, into which the probe cannot see.
PALPA_API bool isForeign(const Element& e);

/// A label's text as a person reads it: without markup, and optionally without its mnemonic.
PALPA_API QString plainText(const QString& text, Qt::TextFormat format = Qt::AutoText);
PALPA_API QString withoutMnemonic(const QString& text);
PALPA_API QString inDrawnCase(QString text, const QFont& font);
/// Whether a slot, a handler or a QML binding depends on a signal.
PALPA_API bool isListenedTo(const QObject* object, const char* signature);
/// Asks a lazy model for more rows.
PALPA_API Paging fetchRows(QAbstractItemModel* model, const QModelIndex& parent = {});
/// Asks until it has more than `count`, or the time is up.
PALPA_API void fetchRowsBeyond(QAbstractItemModel* model, const QPersistentModelIndex& parent, int count);
/// Throws unless the text is a number from `least` to `most`.
PALPA_API double numberWithin(const QString& text, double least, double most);

} // namespace palpa
