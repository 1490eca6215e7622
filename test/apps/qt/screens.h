#pragma once
#include <functional>

class QMainWindow;
class QPushButton;
class QString;
class QWidget;

void say(const QString& status);
QPushButton* button(const QString& text, const std::function<void()>& onClick);
QMainWindow* makeWindow();
/// What only Qt has.
QWidget* makeMoreTab();
QWidget* makeViewsTab();
/// Widgets in the cells of views, rows that a filter hides, and a window-modal dialog.
QWidget* makeCellsWindow();
/// A window of this many widgets, for the benchmark.
QWidget* makeCrowd(int count);
