#pragma once
#include <QStandardItemModel>
#include <atomic>
#include <cstdio>
#include <mutex>
#include <thread>

inline QStandardItemModel* makeOrders(QObject* parent) {
  auto* model = new QStandardItemModel(parent);
  model->setHorizontalHeaderLabels({"ID", "Customer", "Total"});
  for (int n = 1; n <= 1000; n++) {
    const QString customer = QStringList{"Ada", "Bo", "Cy"}.value(n - 1, QString("Customer %1").arg(n));
    model->appendRow({new QStandardItem(QString::number(n)), new QStandardItem(customer), new QStandardItem(QString::number(10 * n))});
  }
  return model;
}

/// This thread and another each hold one mutex, and wait for the other's.
inline void deadlock() {
  static std::mutex first, second;
  static std::atomic<bool> secondHeld{false};
  const std::lock_guard<std::mutex> mine(first);
  std::thread([] {
    const std::lock_guard<std::mutex> theirs(second);
    secondHeld = true;
    const std::lock_guard<std::mutex> wanted(first);
  }).detach();
  while (!secondHeld) std::this_thread::yield();
  const std::lock_guard<std::mutex> wanted(second);
}

inline void crash() {
  fputs("fixture crash\n", stderr);
  fflush(stderr);
  std::_Exit(3);
}
