#include "widgets.h"
#include <QDateTimeEdit>
#include <QLocale>
#include <QScrollBar>
#include <QToolButton>
#include <QtWidgets>
#include <cctype>
#include <cstring>

namespace palpa::widgets {
namespace {

/// Qt's own buttons that show only an icon.
const char* builtInName(const QWidget* button) {
  const QString id = button->objectName();
  if (id == QLatin1String("qt_dockwidget_floatbutton")) return "Float";
  if (id == QLatin1String("qt_dockwidget_closebutton") || button->inherits("CloseButton")) return "Close";
  if (id.endsWith(QLatin1String("_ext_button"))) return "More";
  return button->inherits("QLineEditIconButton") ? "Clear" : "";
}

void describeButton(QAbstractButton* button, Node& node) {
  const auto* box = qobject_cast<QCheckBox*>(button);
  node.role = box ? "checkbox" : qobject_cast<QRadioButton*>(button) ? "radio" : "button";
  node.name = withoutMnemonic(button->text());
  const auto* tool = qobject_cast<QToolButton*>(button);
  node.isNamedByHint = node.name.isEmpty() || (tool && tool->toolButtonStyle() == Qt::ToolButtonIconOnly && !tool->icon().isNull());
  if (node.name.isEmpty() || node.name == QLatin1String("...")) node.name = plainText(button->toolTip());
  if (node.name.isEmpty()) node.name = QLatin1String(builtInName(button));
  if (node.name.isEmpty()) node.name = button->icon().name();
  if (const auto* link = qobject_cast<QCommandLinkButton*>(button); link && !link->description().isEmpty())
    node.text = node.name + u' ' + link->description();
  if (button->isCheckable()) node.setChecked(box ? box->checkState() : button->isChecked() ? Qt::Checked : Qt::Unchecked);
  if (const auto* push = qobject_cast<QPushButton*>(button)) node.set(Default, push->isDefault());
  if (const QMenu* menu = menuOf(button)) {
    node.set(menu->isVisible() ? Expanded : Collapsed);
    node.native = {"expand"};
  }
}

template <class Editor> bool describeTextArea(QWidget* widget, Node& node) {
  const auto* editor = qobject_cast<Editor*>(widget);
  if (!editor) return false;
  node.role = "textbox";
  node.setText(editor->toPlainText(), editor->isReadOnly());
  node.set(Multiline);
  node.scroll = QStringLiteral("%1,%2").arg(editor->horizontalScrollBar()->value()).arg(editor->verticalScrollBar()->value());
  node.text = editor->placeholderText();
  return true;
}

/// Other than scroll bars, which a canvas may have.
bool holdsWidgets(const QWidget* widget) {
  const QObjectList& children = widget->children();
  return std::any_of(children.begin(), children.end(), [](QObject* child) {
    return child->isWidgetType() && !qobject_cast<QScrollBar*>(child) && !qobject_cast<QMenu*>(child);
  });
}

/// An editor of another library, such as Scintilla, tells its text only to assistive tools, or to nobody.
bool describeForeignEditor(QWidget* widget, Node& node) {
  QAccessibleInterface* access = widget->testAttribute(Qt::WA_InputMethodEnabled) ? QAccessible::queryAccessibleInterface(widget) : nullptr;
  QAccessibleTextInterface* text = access ? access->textInterface() : nullptr;
  const auto* area = qobject_cast<QAbstractScrollArea*>(widget);
  // What scrolls by itself, and not as a widget in a scroll area, is made of lines: a hex dump, a log or a terminal.
  const bool paintsItsText = !text && area && !qobject_cast<QGraphicsView*>(widget) && !qobject_cast<QAbstractItemView*>(widget) &&
                             (widget->testAttribute(Qt::WA_InputMethodEnabled) ||
                              (!qobject_cast<QScrollArea*>(widget) && !qobject_cast<QMdiArea*>(widget) && !holdsWidgets(area->viewport())));
  if (!text && !paintsItsText) return false;
  node.role = "textbox";
  if (paintsItsText) return node.set(Multiline), node.set(Pixels), true;
  node.setText(text->text(0, text->characterCount()), access->state().readOnly, access->state().passwordEdit);
  node.set(Multiline, access->state().multiLine);
  return true;
}

QString rawValueOf(const QAbstractSpinBox* spin) {
  const auto* dates = qobject_cast<const QDateTimeEdit*>(spin);
  if (!dates)
    return spin->property("value").isValid() ? QString::number(spin->property("value").toDouble(), 'f', QLocale::FloatingPointShortest)
                                             : QString();
  const auto sections = dates->displayedSections();
  const QString time = dates->time().toString(sections & QDateTimeEdit::SecondSection ? "HH:mm:ss" : "HH:mm");
  if (!(sections & QDateTimeEdit::DateSections_Mask)) return time;
  return dates->date().toString(Qt::ISODate) + (sections & QDateTimeEdit::TimeSections_Mask ? u'T' + time : QString());
}

/// The controls that take their name from a label.
bool describeField(QWidget* widget, Node& node) {
  if (const auto* line = qobject_cast<QLineEdit*>(widget)) {
    node.role = "textbox";
    node.setText(line->text(), line->isReadOnly(), line->echoMode() != QLineEdit::Normal);
    node.set(Invalid, !line->text().isEmpty() && !line->hasAcceptableInput());
    node.text = line->placeholderText();
  } else if (const auto* box = qobject_cast<QComboBox*>(widget)) {
    node.role = "combobox";
    node.value = box->currentText();
    node.set(Editable, box->isEditable());
    node.native = {"select"};
  } else if (const auto* spin = qobject_cast<QAbstractSpinBox*>(widget)) {
    node.role = "spinbutton";
    node.setText(spin->text(), spin->isReadOnly());
    node.rawValue = rawValueOf(spin);
  } else if (const auto* slider = qobject_cast<QAbstractSlider*>(widget)) {
    node.role = qobject_cast<QScrollBar*>(widget) ? "scrollbar" : "slider";
    node.value = QString::number(slider->value());
    if (node.is("scrollbar")) node.name = slider->orientation() == Qt::Vertical ? "Vertical" : "Horizontal";
    node.set(Editable, node.is("scrollbar"));
  } else if (const auto* progress = qobject_cast<QProgressBar*>(widget)) {
    node.role = "progressbar";
    node.value = progress->text();
    // One that is reset or only shows activity has no value.
    if (node.value->isEmpty() && progress->value() >= progress->minimum() && progress->maximum() > 0)
      node.value = QString::number(progress->value());
  } else if (auto* view = qobject_cast<QAbstractItemView*>(widget); view && !qobject_cast<QHeaderView*>(view))
    describeView(view, node);
  else
    return describeTextArea<QPlainTextEdit>(widget, node) || describeTextArea<QTextEdit>(widget, node) ||
           describeForeignEditor(widget, node);
  return true;
}

/// A program's own classes may start with a Q too, as in QG_View or QwtPlot.
bool isOfQt(const QWidget* widget) {
  const char* name = widget->metaObject()->className();
  return name[0] == 'Q' && (name[1] == 't' || std::isupper(name[1])) && !std::strchr(name, '_');
}

void describeContainer(QWidget* widget, Node& node) {
  if (const auto* group = qobject_cast<QGroupBox*>(widget)) {
    node.role = group->isCheckable() ? "checkbox" : "group";
    node.name = withoutMnemonic(group->title());
    if (group->isCheckable()) node.setChecked(group->isChecked() ? Qt::Checked : Qt::Unchecked);
  } else if (qobject_cast<QTabBar*>(widget))
    node.role = "tablist";
  else if (qobject_cast<QMenuBar*>(widget))
    node.role = "menubar";
  else if (qobject_cast<QMenu*>(widget))
    node.role = "menu";
  else if (qobject_cast<QToolBar*>(widget) || qobject_cast<QDockWidget*>(widget) || qobject_cast<QMdiSubWindow*>(widget)) {
    node.role = qobject_cast<QToolBar*>(widget) ? "toolbar" : "region";
    node.name = withoutMnemonic(widget->windowTitle()).replace(QLatin1String("[*]"), QLatin1String(widget->isWindowModified() ? "*" : ""));
  } else if (const auto* status = qobject_cast<QStatusBar*>(widget)) {
    node.role = "status";
    node.text = node.name = status->currentMessage();
  } else if (qobject_cast<QSplitterHandle*>(widget)) {
    node.role = "separator";
    node.set(Clickable);
  } else if (qobject_cast<QGraphicsView*>(widget))
    node.role = "figure";
  else if (const auto* number = qobject_cast<QLCDNumber*>(widget)) {
    node.role = "text";
    node.name = QString::number(number->value());
  } else if (!isOfQt(widget) && !holdsWidgets(widget)) {
    // The app draws this one itself, and may well take clicks on it.
    node.name = plainText(widget->toolTip());
    node.set(Clickable, !widget->testAttribute(Qt::WA_TransparentForMouseEvents));
    node.set(Pixels, node.states & Clickable);
  }
}

} // namespace

QMenu* menuOf(const QWidget* button) {
  if (const auto* push = qobject_cast<const QPushButton*>(button)) return push->menu();
  const auto* tool = qobject_cast<const QToolButton*>(button);
  return !tool ? nullptr : tool->menu() || !tool->defaultAction() ? tool->menu() : tool->defaultAction()->menu();
}

void describeWindow(QWidget* widget, Node& node) {
  const Qt::WindowType type = widget->windowType();
  if (type == Qt::ToolTip)
    node.role = "tooltip";
  else if (type == Qt::Popup)
    node.role = qobject_cast<QMenu*>(widget) ? "menu" : node.is("generic") ? "group" : node.role;
  else
    node.role = qobject_cast<QDialog*>(widget) || widget->isModal() ? "dialog" : "window";
  if (const auto* menu = qobject_cast<QMenu*>(widget)) node.name = withoutMnemonic(menu->title());
  node.set(Modal, widget->isModal() || (type == Qt::Popup && !qobject_cast<QAbstractItemView*>(widget)));
  if (type == Qt::ToolTip || type == Qt::Popup) return;
  node.text.clear();
  node.set(Clickable, false);
  node.set(Pixels, false);
  node.name = widget->windowHandle() ? widget->windowHandle()->title() : widget->windowTitle();
  if (node.name.isEmpty()) node.name = QGuiApplication::applicationDisplayName();
  if (const auto* message = qobject_cast<QMessageBox*>(widget)) node.cells = QStringList{plainText(message->text(), message->textFormat())};
  describeWindowState(widget->windowHandle(), node);
}

void describeWidget(QWidget* widget, Node& node) {
  if (auto* label = qobject_cast<QLabel*>(widget)) {
    node.name = labelText(label);
    if (node.name.trimmed().isEmpty())
      node.name.clear();
    else
      node.role = "text";
    node.set(Label, namesAField(label));
  } else if (auto* button = qobject_cast<QAbstractButton*>(widget)) {
    describeButton(button, node);
    if (const QString label = button->text().trimmed().isEmpty() ? labelFor(widget) : QString(); !label.isEmpty())
      node.name = label, node.isNamedByHint = false;
  } else if (describeField(widget, node)) {
    if (node.name.isEmpty()) node.name = labelFor(widget);
    if (node.name.isEmpty() && widget->accessibleName().isEmpty())
      node.name = node.text.isEmpty() ? plainText(widget->toolTip()).left(80) : node.text;
    node.text.clear();
  } else
    describeContainer(widget, node);
  if (const QString given = widget->accessibleName(); !given.isEmpty() && !node.is("text")) {
    node.text = node.name;
    node.name = given;
    if (node.is("generic") && !(node.states & Clickable)) node.role = "group";
  }

  node.set(Disabled, !widget->isEnabled());
  // A widget that passes the focus on says that it has it too, as the buttons of a status bar do for their editor.
  const bool holdsFocus = !widget->focusProxy() || (!node.isWrapper() && widget->isAncestorOf(QApplication::focusWidget()));
  node.set(Focused, widget->hasFocus() && holdsFocus);
}

} // namespace palpa::widgets
