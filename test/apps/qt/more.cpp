#include "screens.h"
#include "ui_about.h"
#include <QtWidgets>

class Workshop : public QGroupBox {
  Q_OBJECT
  Q_PROPERTY(Mood mood MEMBER mood)
  Q_PROPERTY(int level READ level WRITE setLevel)

public:
  enum Mood { Calm, Cross };
  Q_ENUM(Mood)
  using QGroupBox::QGroupBox;

  int level() const { return held; }
  void setLevel(int wanted) { held = qMin(wanted, 10); }
  Q_INVOKABLE QString twice(int number) const { return QString("number %1").arg(2 * number); }
  Q_INVOKABLE QString twice(const QString& text) const { return text + text; }
  Q_INVOKABLE Mood opposite(Mood given) const { return given == Calm ? Cross : Calm; }
  Q_INVOKABLE QWidget* firstTool() const { return findChild<QPushButton*>(); }
  Q_INVOKABLE QString textOf(QPushButton* tool) const { return tool ? tool->text() : QString(); }

public Q_SLOTS:
  void ask() { say("Answer: " + QInputDialog::getText(this, "Question", "Reply:")); }
  void warn() { qWarning("fixture warning"); }
  void flood() {
    for (int line = 0; line < 100000; line++) qWarning("flood %d", line);
  }

private:
  Mood mood = Calm;
  int held = 0;
};

namespace {

/// Row n holds `<prefix> n`. It starts with `step` rows, and gives that many more at each fetch.
class Numbers : public QAbstractTableModel {
public:
  Numbers(const char* prefix, int step, int all) : prefix(prefix), step(step), all(all), rows(step) {}
  int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : rows; }
  int columnCount(const QModelIndex&) const override { return 2; }
  bool canFetchMore(const QModelIndex&) const override { return rows < all; }

  QVariant data(const QModelIndex& index, int role) const override {
    if (role != Qt::DisplayRole) return {};
    return index.column() ? QString::number(index.row() % 7) : prefix + ' ' + QString::number(index.row());
  }

  void fetchMore(const QModelIndex&) override {
    beginInsertRows({}, rows, rows + step - 1);
    rows += step;
    endInsertRows();
  }

private:
  QString prefix;
  int step, all, rows;
};

QTableView* tableOf(const char* name, QAbstractItemModel* model) {
  auto* table = new QTableView;
  table->setAccessibleName(name);
  table->setModel(model);
  QObject::connect(table, &QTableView::clicked, [](const QModelIndex& index) { say("Cell: " + index.data().toString()); });
  return table;
}

QWidget* makeScene() {
  auto* scene = new QGraphicsScene(0, 0, 2000, 100);
  for (const auto& [name, x] : {std::pair{"Near node", 10}, {"Distant node", 1900}}) {
    QGraphicsItem* item = scene->addEllipse(x, 20, 40, 40, {}, Qt::red);
    item->setToolTip(name);
    item->setFlags(QGraphicsItem::ItemIsSelectable | QGraphicsItem::ItemIsMovable);
  }
  scene->addWidget(button("Embedded", [] { say("Embedded clicked"); }))->setPos(80, 30);
  QObject::connect(scene, &QGraphicsScene::selectionChanged, [=] {
    for (const QGraphicsItem* item : scene->selectedItems()) say("Item: " + item->toolTip());
  });
  return new QGraphicsView(scene);
}

QWidget* makeInnerWindow() {
  auto* inner = new QMainWindow;
  inner->setWindowFlags(Qt::Widget);
  inner->addToolBar("Tools")->addAction("Polish", [] { say("Tool: Polish"); });
  auto* dock = new QDockWidget("Palette");
  auto* about = new QWidget;
  Ui::About().setupUi(about);
  dock->setWidget(about);
  inner->addDockWidget(Qt::RightDockWidgetArea, dock);
  inner->setCentralWidget(makeScene());
  return inner;
}

} // namespace

QWidget* makeMoreTab() {
  auto* workshop = new Workshop("Workshop");
  workshop->setCheckable(true);
  QObject::connect(workshop, &QGroupBox::toggled, [](bool on) { say(on ? "Workshop: on" : "Workshop: off"); });
  QPushButton* hammer = button("Hammer", [] {});
  hammer->setContextMenuPolicy(Qt::CustomContextMenu);
  QObject::connect(hammer, &QWidget::customContextMenuRequested, [=](QPoint at) {
    QMenu menu;
    menu.addAction("Sharpen");
    say(menu.exec(hammer->mapToGlobal(at)) ? "Context: Sharpen" : "Context: nothing");
  });
  auto* city = new QComboBox;
  city->setEditable(true);
  city->setAccessibleName("City");
  city->addItems({"Oslo", "Osaka"});
  auto* tools = new QHBoxLayout(workshop);
  tools->addWidget(hammer);
  tools->addWidget(city);

  auto* splitter = new QSplitter(Qt::Vertical);
  splitter->addWidget(workshop);
  splitter->addWidget(makeInnerWindow());
  QObject::connect(splitter, &QSplitter::splitterMoved, [] { say("Splitter moved"); });
  return splitter;
}

QWidget* makeViewsTab() {
  auto* stock = new QStandardItemModel;
  stock->setHorizontalHeaderLabels({"Part", "Left", "Ordered"});
  for (int n = 0; n < 300; n++) {
    auto *left = new QStandardItem, *ordered = new QStandardItem;
    left->setData(n, Qt::EditRole);
    ordered->setCheckable(true);
    stock->appendRow({new QStandardItem(QString("Part %1").arg(n, 3, 10, QChar('0'))), left, ordered});
  }
  QObject::connect(stock, &QStandardItemModel::itemChanged, [](QStandardItem* item) {
    say(QString("Stock %1: %2").arg(item->row()).arg(item->isCheckable() ? "ordered" : item->text()));
  });
  auto* sorted = new QSortFilterProxyModel;
  sorted->setSourceModel(stock);
  QTableView* table = tableOf("Stock", sorted);
  table->sortByColumn(0, Qt::AscendingOrder);
  table->setSortingEnabled(true);

  auto* page = new QWidget;
  auto* layout = new QHBoxLayout(page);
  layout->addWidget(table, 2);
  layout->addWidget(tableOf("Lazy", new Numbers("Lazy", 100, 5000)), 1);
  return page;
}

QWidget* makeCrowd(int count) {
  auto* content = new QWidget;
  content->setFixedSize(1000, count / 100 * 60);
  QWidget* group = nullptr;
  for (int n = 0; n < count; n++) {
    if (n % 100 == 0) (group = new QWidget(content))->setGeometry(0, n / 100 * 60, 1000, 60);
    const QString text = QString("Item %1").arg(n);
    QWidget* const made = n % 4 == 0   ? new QLabel(text)
                          : n % 4 == 1 ? new QLineEdit(text)
                          : n % 4 == 2 ? new QCheckBox(text)
                                       : static_cast<QWidget*>(new QPushButton(text));
    made->setParent(group);
    made->setObjectName(QString("w%1").arg(n));
    made->setGeometry(n % 20 * 50, n % 100 / 20 * 12, 48, 12);
  }
  auto* area = new QScrollArea;
  area->setWidget(content);
  auto* window = new QSplitter;
  window->setWindowTitle("Crowd");
  window->addWidget(area);
  if (QCoreApplication::arguments().contains("--million")) window->addWidget(tableOf("Million", new Numbers("Row", 1000000, 1000000)));
  window->resize(1100, 700);
  return window;
}

#include "more.moc"
