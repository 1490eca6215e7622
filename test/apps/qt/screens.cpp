#include "screens.h"
#include "shared.h"
#include <QtWidgets>

namespace {

QLabel* status;

class Pad : public QWidget {
  void paintEvent(QPaintEvent*) override { QPainter(this).fillRect(rect(), Qt::darkCyan); }
  void mouseDoubleClickEvent(QMouseEvent*) override { say("Pad: double"); }
  void mousePressEvent(QMouseEvent* event) override {
    say(event->button() == Qt::RightButton ? QString("Pad: right")
                                           : QString("Pad: click at %1,%2").arg(event->pos().x()).arg(event->pos().y()));
  }
};

QPushButton* saying(const QString& text, const QString& result) {
  return button(text, [=] { say(result); });
}

QHBoxLayout* row(std::initializer_list<QWidget*> widgets) {
  auto* layout = new QHBoxLayout;
  for (QWidget* widget : widgets) layout->addWidget(widget);
  return layout;
}

QWidget* changeGroup(const QString& title) {
  auto* group = new QGroupBox(title);
  group->setLayout(row({saying("Change", "Changed: " + title)}));
  return group;
}

void askToDelete() {
  QMessageBox box(QMessageBox::Question, "Confirm", "Delete the note?", QMessageBox::Ok | QMessageBox::Cancel, status->window());
  say(box.exec() == QMessageBox::Ok ? "Deleted" : "Kept");
}

QWidget* makeForm(QMainWindow* window) {
  auto* page = new QWidget;
  auto* form = new QFormLayout(page);
  const auto field = [form](const char* label, auto* widget) { return form->addRow(label, widget), widget; };
  auto* name = field("&Name:", new QLineEdit);
  name->setObjectName("name");
  QObject::connect(name, &QLineEdit::returnPressed, [=] { say("Submitted: " + name->text()); });
  auto* password = field("Password:", new QLineEdit);
  password->setEchoMode(QLineEdit::Password);
  field("Notes:", new QPlainTextEdit);
  field("Serial:", new QLineEdit("A-007"))->setReadOnly(true);
  // This label is nobody's buddy: only its place ties it to its field.
  auto* code = new QLineEdit;
  code->setMaxLength(4);
  form->addRow(new QLabel("Code:"), code);
  auto* stubborn = field("Stubborn:", new QLineEdit);
  QObject::connect(stubborn, &QLineEdit::textChanged, stubborn, &QLineEdit::clear);

  auto *remember = new QCheckBox("Remember"), *stuck = new QCheckBox("Stuck");
  QObject::connect(remember, &QCheckBox::toggled, [](bool on) { say(on ? "Remember: on" : "Remember: off"); });
  QObject::connect(stuck, &QCheckBox::clicked, [=] { stuck->setChecked(false); });
  auto *small = new QRadioButton("Small"), *large = new QRadioButton("Large");
  small->setChecked(true);
  QObject::connect(large, &QRadioButton::clicked, [] { say("Size: Large"); });
  form->addRow(row({remember, stuck, small, large}));

  auto* colour = field("Colour:", new QComboBox);
  colour->addItems({"Red", "Green", "Blue"});
  QObject::connect(colour, &QComboBox::textActivated, [](const QString& text) { say("Colour: " + text); });
  auto* volume = field("Volume:", new QSlider(Qt::Horizontal));
  volume->setRange(0, 100);
  volume->setValue(10);
  QObject::connect(volume, &QSlider::valueChanged, [](int value) { say(QString("Volume: %1").arg(value)); });
  auto* count = field("Count:", new QSpinBox);
  count->setValue(1);
  QObject::connect(count, &QSpinBox::textChanged, [](const QString& text) { say("Count: " + text); });

  const auto saveNote = [=] { say(QString("Saved: %1, %2").arg(name->text()).arg(password->text().size())); };
  QObject::connect(new QShortcut(QKeySequence("Ctrl+S"), window), &QShortcut::activated, saveNote);
  QPushButton *save = button("&Save", saveNote), *locked = saying("Locked", "Wrong"), *ghost = saying("Ghost", "Wrong");
  save->setObjectName("save");
  locked->setEnabled(false);
  form->addRow(row({save, locked, ghost, button("Delete…", askToDelete)}));
  ghost->hide();
  form->addRow(row({changeGroup("Billing"), changeGroup("Shipping")}));
  return page;
}

QWidget* makeTable() {
  auto* table = new QTableView;
  table->setAccessibleName("Orders");
  table->setModel(makeOrders(table));
  table->setSelectionBehavior(QAbstractItemView::SelectRows);
  QObject::connect(table, &QTableView::clicked,
                   [](const QModelIndex& index) { say("Selected: " + index.siblingAtColumn(1).data().toString()); });
  return table;
}

QWidget* makeTree() {
  auto* tree = new QTreeWidget;
  tree->setAccessibleName("Files");
  tree->setHeaderHidden(true);
  const auto branch = [](auto* parent, const char* name) { return new QTreeWidgetItem(parent, QStringList(name)); };
  branch(branch(branch(tree, "Documents"), "Letters"), "To Ada");
  branch(tree, "Pictures");
  QObject::connect(tree, &QTreeWidget::itemClicked, [](QTreeWidgetItem* item) { say("File: " + item->text(0)); });
  auto* list = new QListWidget;
  list->setAccessibleName("Fruit");
  list->addItems({"Apple", "Banana", "Cherry"});
  QObject::connect(list, &QListWidget::itemClicked, [](QListWidgetItem* item) { say("Fruit: " + item->text()); });
  auto* page = new QWidget;
  page->setLayout(row({tree, list}));
  return page;
}

QWidget* makeFarAway() {
  auto* area = new QScrollArea;
  auto* content = new QWidget;
  content->setFixedSize(200, 2000);
  QPushButton* distant = saying("Far", "Far clicked");
  distant->setParent(content);
  distant->move(10, 1950);
  area->setWidget(content);
  return area;
}

QWidget* makeCovered() {
  auto* holder = new QWidget;
  holder->setFixedSize(140, 50);
  auto* grid = new QGridLayout(holder);
  auto* overlay = new QLabel("Overlay");
  overlay->setAutoFillBackground(true);
  grid->addWidget(saying("Covered", "Wrong"), 0, 0);
  grid->addWidget(overlay, 0, 0);
  return holder;
}

QWidget* makeTrouble() {
  auto* page = new QWidget;
  auto* column = new QVBoxLayout(page);
  auto* open = new QPushButton("Open Ada");
  QObject::connect(open, &QPushButton::clicked, [=] { say("Opened: " + open->text().mid(5)); });
  const QPointer<QWidget> temporary = saying("Temporary", "Wrong");
  column->addLayout(
      row({open, button("Reuse", [=] { open->setText("Open Bo"); }), temporary, button("Remove", [=] { delete temporary; })}));

  QHBoxLayout* changing = row({saying("Twin", "Twin clicked")});
  changing->addWidget(button("Rebuild", [=] {
    delete changing->itemAt(0)->widget();
    changing->insertWidget(0, saying("Twin", "Twin clicked"));
  }));
  changing->addWidget(
      button("Later", [=] { QTimer::singleShot(300, [=] { changing->addWidget(saying("Arrived", "Arrived clicked")); }); }));
  column->addLayout(changing);

  const auto work = [] { QThread::sleep(1), say("Busy done"); };
  column->addLayout(row({button("Busy", work), button("Freeze", deadlock), button("Crash", crash),
                         button("Complain", [] { qWarning("fixture complaint"); })}));
  auto* pad = new Pad;
  pad->setAccessibleName("Pad");
  pad->setFixedSize(200, 100);
  column->addLayout(row({makeCovered(), pad}));
  column->addWidget(makeFarAway());
  return page;
}

} // namespace

void say(const QString& text) { status->setText(text); }

QPushButton* button(const QString& text, const std::function<void()>& onClick) {
  auto* made = new QPushButton(text);
  QObject::connect(made, &QPushButton::clicked, onClick);
  return made;
}

QMainWindow* makeWindow() {
  auto* window = new QMainWindow;
  window->setWindowTitle("Palpa fixture");
  window->resize(800, 650);
  status = new QLabel("Ready");
  status->setObjectName("status");
  window->statusBar()->addWidget(status, 1);

  QMenu* file = window->menuBar()->addMenu("&File");
  file->addAction("&New", [] { say("Menu: New"); });
  QMenu* formats = file->addMenu("&Export");
  formats->addAction("PDF", [] { say("Menu: PDF"); });
  formats->addAction("Image")->setEnabled(false);
  file->addAction("&Quit", [] { QCoreApplication::exit(0); });

  auto* tabs = new QTabWidget;
  tabs->addTab(makeForm(window), "Form");
  tabs->addTab(makeTable(), "Table");
  tabs->addTab(makeTree(), "Tree");
  tabs->addTab(makeTrouble(), "Trouble");
  tabs->addTab(makeMoreTab(), "More");
  tabs->addTab(makeViewsTab(), "Views");
  window->setCentralWidget(tabs);
  return window;
}
