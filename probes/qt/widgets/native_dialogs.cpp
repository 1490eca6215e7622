// Qt's own dialogs in the place of native ones, which are outside its tree.
#include "widgets.h"
#include <QtWidgets>

#if QT_CONFIG(filedialog)
namespace palpa::widgets {
namespace {

struct Listeners : QFileDialog {
  static bool wantUrls(const QFileDialog* dialog) {
    const auto isHeard = [dialog](auto signal) { return (dialog->*&Listeners::isSignalConnected)(QMetaMethod::fromSignal(signal)); };
    return isHeard(&QFileDialog::urlSelected) || isHeard(&QFileDialog::urlsSelected) || isHeard(&QFileDialog::currentUrlChanged) ||
           isHeard(&QFileDialog::directoryUrlEntered);
  }
};

/// No public call tells, but a dialog builds its widgets only where there is no native one.
bool platformHasFileDialog() {
  static const bool has = [] {
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs, false);
    const bool isBare = !QFileDialog().layout();
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    return isBare;
  }();
  return has;
}

/// As Qt decides it. A dialog that would be Qt's own anyway must act as it does for a person.
bool wouldBeNative(const QFileDialog* dialog) {
  return !dialog->testOption(QFileDialog::DontUseNativeDialog) && !qstrcmp(dialog->metaObject()->className(), "QFileDialog") &&
         platformHasFileDialog();
}

} // namespace

/// Qt's own file dialog tells of paths alone, where a native one also tells of URLs. A program may listen only to those.
void forwardPathsAsUrls(QWidget* window) {
  auto* dialog = qobject_cast<QFileDialog*>(window);
  if (!dialog || dialog->testAttribute(Qt::WA_DontShowOnScreen) || !Listeners::wantUrls(dialog) || !wouldBeNative(dialog)) return;
  static auto* linked = new QSet<const QObject*>;
  if (linked->contains(dialog)) return;
  linked->insert(dialog);
  QObject::connect(dialog, &QObject::destroyed, [dialog] { linked->remove(dialog); });
  // The same dialog may be shown again after palpa has left, and is then native.
  const auto standsIn = [dialog] { return !dialog->testAttribute(Qt::WA_DontShowOnScreen); };
  const auto forward = [=](auto path, auto url) {
    QObject::connect(dialog, path, [=](const QString& file) {
      if (standsIn()) (dialog->*url)(QUrl::fromLocalFile(file));
    });
  };
  forward(&QFileDialog::fileSelected, &QFileDialog::urlSelected);
  forward(&QFileDialog::currentChanged, &QFileDialog::currentUrlChanged);
  forward(&QFileDialog::directoryEntered, &QFileDialog::directoryUrlEntered);
  QObject::connect(dialog, &QFileDialog::filesSelected, [=](const QStringList& files) {
    QList<QUrl> urls;
    for (const QString& file : files) urls << QUrl::fromLocalFile(file);
    if (standsIn()) Q_EMIT dialog->urlsSelected(urls);
  });
}

} // namespace palpa::widgets
#else
void palpa::widgets::forwardPathsAsUrls(QWidget*) {}
#endif

namespace palpa::widgets {
namespace {

/// A dialog that was built as a native one stays so until this option is set. The app's options are left as they were.
template <typename Dialog> void buildOwn(QWidget* window) {
  auto* dialog = qobject_cast<Dialog*>(window);
  if (!dialog || dialog->isVisible() || dialog->testOption(Dialog::DontUseNativeDialog)) return;
  dialog->setOption(Dialog::DontUseNativeDialog);
  dialog->setOption(Dialog::DontUseNativeDialog, false);
}

} // namespace

void buildOwnDialogs() {
  if (!qobject_cast<QApplication*>(QCoreApplication::instance())) return;
  for (QWidget* window : QApplication::topLevelWidgets()) {
#if QT_CONFIG(filedialog)
    buildOwn<QFileDialog>(window);
#endif
#if QT_CONFIG(colordialog)
    buildOwn<QColorDialog>(window);
#endif
  }
}

} // namespace palpa::widgets
