#include "screens.h"
#include <QtWidgets>

namespace {

QTableWidget* makePeople(QLabel* outcome) {
  auto* table = new QTableWidget(60, 3);
  table->setAccessibleName("People");
  table->setHorizontalHeaderLabels({"Name", "Role", "Action"});
  for (int row = 0; row < table->rowCount(); row++) {
    auto* role = new QComboBox;
    role->addItems({"User", "Admin"});
    QObject::connect(role, &QComboBox::textActivated, [=](const QString& text) { outcome->setText(QString("%1 %2").arg(text).arg(row)); });
    table->setItem(row, 0, new QTableWidgetItem(QString("Person %1").arg(row)));
    table->setCellWidget(row, 1, role);
    table->setCellWidget(row, 2, button("Edit", [=] { outcome->setText(QString("Edited %1").arg(row)); }));
  }
  return table;
}

QListWidget* makeCards(QLabel* outcome) {
  auto* list = new QListWidget;
  list->setAccessibleName("Cards");
  for (int row = 0; row < 40; row++) {
    auto* card = new QWidget;
    auto* layout = new QHBoxLayout(card);
    layout->addWidget(new QLabel(QString("Card %1").arg(row)));
    layout->addWidget(button("Open", [=] { outcome->setText(QString("Opened %1").arg(row)); }));
    auto* item = new QListWidgetItem(list);
    item->setSizeHint(card->sizeHint());
    list->setItemWidget(item, card);
  }
  return list;
}

/// A dialog that is not modal, and then one that is modal to their parent alone.
void askBesideTools(QWidget* window, QLabel* outcome) {
  auto* tools = new QDialog(window);
  (new QVBoxLayout(tools))->addWidget(button("Poke", [=] { outcome->setText("Poked"); }));
  tools->show();
  (new QMessageBox(QMessageBox::Question, "Sheet", "Go on?", QMessageBox::Ok, window))->open();
}

} // namespace

QWidget* makeCellsWindow() {
  auto* window = new QWidget;
  auto* outcome = new QLabel("Ready");
  QTableWidget* people = makePeople(outcome);
  QListWidget* cards = makeCards(outcome);
  const auto filter = [=] {
    for (int row = 0; row < people->rowCount(); row++) people->setRowHidden(row, row % 10 != 5);
    for (int row = 0; row < cards->count(); row++) cards->setRowHidden(row, row % 10 != 5);
  };
  auto* pulse = new QAction("Pulse", window);
  auto* clock = new QTimer(window);
  QObject::connect(clock, &QTimer::timeout, pulse, &QAction::trigger);
  clock->start(100);
  auto* layout = new QVBoxLayout(window);
  for (QWidget* each : std::initializer_list<QWidget*>{outcome, people, cards, button("Filter", filter),
                                                       button("Ask", [=] { askBesideTools(window, outcome); })})
    layout->addWidget(each);
  window->resize(500, 600);
  return window;
}
