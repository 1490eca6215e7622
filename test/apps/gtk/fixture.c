// The fixture for GTK 3 and GTK 4. versions.h holds what differs between the two.
#include "versions.h"

static GtkWidget *window, *status, *name, *password;

static void say(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char* text = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  gtk_label_set_text(GTK_LABEL(status), text);
}

static GtkWidget* on(GtkWidget* widget, const char* signal, void* handler, const void* data) {
  g_signal_connect(widget, signal, G_CALLBACK(handler), (void*)data);
  return widget;
}

static GtkWidget* box(GtkOrientation orientation, GtkWidget** parts) {
  GtkWidget* made = gtk_box_new(orientation, 6);
  for (; *parts; parts++) append(made, *parts);
  return made;
}
#define ROW(...) box(GTK_ORIENTATION_HORIZONTAL, (GtkWidget*[]){__VA_ARGS__, NULL})
#define COLUMN(...) box(GTK_ORIENTATION_VERTICAL, (GtkWidget*[]){__VA_ARGS__, NULL})

static GtkWidget* button(const char* text, void* handler, const void* data) {
  return on(gtk_button_new_with_label(text), "clicked", handler, data);
}

static void tell(void* source, const char* text) { say("%s", text); }
static GtkWidget* saying(const char* text, const char* said) { return button(text, tell, said); }

static GtkWidget* labelled(const char* text, GtkWidget* field) {
  GtkWidget* label = gtk_label_new(text);
  gtk_label_set_mnemonic_widget(GTK_LABEL(label), field);
  return ROW(label, field);
}

static void save(void) { say("Saved: %s, %ld", text_of(name), g_utf8_strlen(text_of(password), -1)); }
static void submit(void) { say("Submitted: %s", text_of(name)); }
static void refuse(GtkEditable* field) { g_signal_stop_emission_by_name(field, "insert-text"); }
static void remember(GtkWidget* check) { say("Remember: %s", is_checked(check) ? "on" : "off"); }
static void unstick(GtkWidget* check) { g_object_set(check, "active", FALSE, NULL); }
static void resize(GtkWidget* large) { say("Size: %s", is_checked(large) ? "Large" : "Small"); }
static const char* colours[] = {"Red", "Green", "Blue", NULL};
static void recolour(GtkWidget* combo) { say("Colour: %s", colours[choice_of(combo)]); }
static void louder(GtkRange* range) { say("Volume: %.0f", gtk_range_get_value(range)); }
static void recount(GtkSpinButton* spin) { say("Count: %d", gtk_spin_button_get_value_as_int(spin)); }

static void answered(GtkWidget* dialog, int response) {
  say(response == GTK_RESPONSE_OK ? "Deleted" : "Kept");
  destroy_window(dialog);
}

static void confirm(void) {
  GtkWidget* dialog =
      gtk_message_dialog_new(GTK_WINDOW(window), GTK_DIALOG_MODAL, GTK_MESSAGE_OTHER, GTK_BUTTONS_OK_CANCEL, "Delete the note?");
  gtk_window_set_title(GTK_WINDOW(dialog), "Confirm");
  set_name(dialog, "Confirm");
  show(on(dialog, "response", answered, NULL));
}

static GtkWidget* group(const char* title, const char* said) { return holding(gtk_frame_new(title), saying("Change", said)); }

static GtkWidget* form(void) {
  name = on(gtk_entry_new(), "activate", submit, NULL);
  set_id(name, "name");
  password = password_field();
  GtkWidget* serial = g_object_new(GTK_TYPE_ENTRY, "text", "A-007", "editable", FALSE, NULL);
  GtkWidget* stubborn = gtk_entry_new();
  on(editable_of(stubborn), "insert-text", refuse, NULL);
  GtkWidget* small = radio("Small", NULL);
  GtkWidget* volume = gtk_scale_new_with_range(GTK_ORIENTATION_HORIZONTAL, 0, 100, 1);
  gtk_range_set_value(GTK_RANGE(volume), 10);
  gtk_widget_set_size_request(volume, 200, -1);
  GtkWidget* count = gtk_spin_button_new_with_range(0, 99, 1);
  gtk_spin_button_set_value(GTK_SPIN_BUTTON(count), 1);
  GtkWidget *saver = button("Save", save, NULL), *locked = saying("Locked", "Wrong");
  set_id(saver, "save");
  gtk_widget_set_sensitive(locked, FALSE);
  return COLUMN(labelled("Name:", name), labelled("Password:", password),
                ROW(gtk_label_new("Notes:"), scrolled(gtk_text_view_new(), 300, 60)), labelled("Serial:", serial),
                ROW(gtk_label_new("Code:"), g_object_new(GTK_TYPE_ENTRY, "max-length", 4, NULL), gtk_label_new("Stubborn:"), stubborn),
                ROW(on(gtk_check_button_new_with_label("Remember"), "toggled", remember, NULL),
                    on(gtk_check_button_new_with_label("Stuck"), "toggled", unstick, NULL), small,
                    on(radio("Large", small), "toggled", resize, NULL)),
                labelled("Colour:", on(combo_of(colours), CHOICE_CHANGED, recolour, NULL)),
                labelled("Volume:", on(volume, "value-changed", louder, NULL)),
                labelled("Count:", on(count, "value-changed", recount, NULL)),
                ROW(group("Billing", "Changed: Billing"), group("Shipping", "Changed: Shipping")),
                ROW(saver, locked, hidden(saying("Ghost", "Wrong")), button("Delete…", confirm, NULL)));
}

static void chose_fruit(GtkListBox* list, GtkListBoxRow* row) {
  if (row) say("Fruit: %s", (const char*[]){"Apple", "Banana", "Cherry"}[gtk_list_box_row_get_index(row)]);
}

static GtkWidget* fruit(void) {
  GtkWidget* list = gtk_list_box_new();
  for (const char** each = (const char*[]){"Apple", "Banana", "Cherry", NULL}; *each; each++)
    gtk_list_box_insert(GTK_LIST_BOX(list), gtk_label_new(*each), -1);
  set_name(list, "Fruit");
  return on(list, "row-selected", chose_fruit, NULL);
}

#if GTK_MAJOR_VERSION == 3
#include "views3.h"
#else
#include "views4.h"
#endif

static void open_person(GtkButton* source) { say("Opened: %s", gtk_button_get_label(source) + strlen("Open ")); }
static void reuse(void* source, GtkButton* open) { gtk_button_set_label(open, "Open Bo"); }
static void remove_all(void* source, GtkWidget* slot) { empty(slot); }
static void complain(void) { g_printerr("fixture complaint\n"); }

static void rebuild(void* source, GtkWidget* slot) {
  empty(slot);
  append(slot, saying("Twin", "Twin clicked"));
  show(slot);
}

static gboolean arrive(void* slot) {
  empty(slot);
  append(slot, saying("Arrived", "Arrived clicked"));
  show(slot);
  return G_SOURCE_REMOVE;
}

static void later(void* source, GtkWidget* slot) { g_timeout_add(300, arrive, slot); }

static void busy(void) {
  g_usleep(G_USEC_PER_SEC);
  say("Busy done");
}

static void freeze(void) {
  for (;;) g_usleep(G_USEC_PER_SEC);
}

static void crash(void) {
  g_printerr("fixture crash\n");
  exit(3);
}

static void pressed(GtkGestureSingle* gesture, int count, double x, double y) {
  if (gtk_gesture_single_get_current_button(gesture) == GDK_BUTTON_SECONDARY)
    say("Pad: right");
  else if (count == 2)
    say("Pad: double");
  else
    say("Pad: click at %d,%d", (int)x, (int)y);
}

static GtkWidget* trouble(void) {
  GtkWidget* open = button("Open Ada", open_person, NULL);
  GtkWidget *temporary = ROW(saying("Temporary", "Wrong")), *twin = ROW(saying("Twin", "Twin clicked")), *late = ROW(NULL);
  GtkWidget* layers = holding(gtk_overlay_new(), saying("Covered", "Wrong"));
  gtk_overlay_add_overlay(GTK_OVERLAY(layers), gtk_button_new_with_label("Overlay"));
  GtkWidget* pad = g_object_new(GTK_TYPE_DRAWING_AREA, "width-request", 200, "height-request", 100,
#if GTK_MAJOR_VERSION >= 4
                                // From 4.12 a widget with no role can have no name.
                                "accessible-role", GTK_ACCESSIBLE_ROLE_IMG,
#endif
                                NULL);
  set_name(pad, "Pad");
  g_signal_connect(clicks_of(pad), "pressed", G_CALLBACK(pressed), NULL);
  GtkWidget* gap = g_object_new(GTK_TYPE_BOX, "height-request", 1500, NULL);
  return COLUMN(
      ROW(open, button("Reuse", reuse, open)), ROW(button("Remove", remove_all, temporary), temporary),
      ROW(button("Rebuild", rebuild, twin), twin), ROW(button("Later", later, late), late),
      ROW(button("Busy", busy, NULL), button("Freeze", freeze, NULL), button("Crash", crash, NULL), button("Complain", complain, NULL)),
      ROW(layers), ROW(pad, scrolled(COLUMN(gap, saying("Far", "Far clicked")), 200, 100)));
}

static void chose(GSimpleAction* action) { say("Menu: %s", g_action_get_name(G_ACTION(action))); }
static void quit(void) { exit(0); }

static void activate(GtkApplication* app) {
  const GActionEntry actions[] = {{"New", (void*)chose}, {"PDF", (void*)chose}, {"Quit", (void*)quit}, {"Save", (void*)save}};
  g_action_map_add_action_entries(G_ACTION_MAP(app), actions, G_N_ELEMENTS(actions), NULL);
  gtk_application_set_accels_for_action(app, "app.Save", (const char*[]){"<Control>s", NULL});
  GMenu *bar = g_menu_new(), *file = g_menu_new(), *export = g_menu_new();
  g_menu_append(export, "PDF", "app.PDF");
  g_menu_append(export, "Image", "app.Image");
  g_menu_append(file, "New", "app.New");
  g_menu_append_submenu(file, "Export", G_MENU_MODEL(export));
  g_menu_append(file, "Quit", "app.Quit");
  g_menu_append_submenu(bar, "File", G_MENU_MODEL(file));
  gtk_application_set_menubar(app, G_MENU_MODEL(bar));

  window = g_object_new(GTK_TYPE_APPLICATION_WINDOW, "application", app, "title", "Palpa fixture", "show-menubar", TRUE, NULL);
  gtk_window_set_default_size(GTK_WINDOW(window), 800, 650);
  status = gtk_label_new("Ready");
  set_id(status, "status");
  GtkNotebook* tabs = g_object_new(GTK_TYPE_NOTEBOOK, "vexpand", TRUE, NULL);
  gtk_notebook_append_page(tabs, form(), gtk_label_new("Form"));
  gtk_notebook_append_page(tabs, scrolled(table(), 600, 400), gtk_label_new("Table"));
  gtk_notebook_append_page(tabs, ROW(scrolled(tree(), 300, 300), fruit()), gtk_label_new("Tree"));
  gtk_notebook_append_page(tabs, trouble(), gtk_label_new("Trouble"));
  show(holding(window, COLUMN(GTK_WIDGET(tabs), status)));
}

int main(int count, char** arguments) {
  GtkApplication* app = gtk_application_new(NULL, G_APPLICATION_NON_UNIQUE);
  g_signal_connect(app, "activate", G_CALLBACK(activate), NULL);
  return g_application_run(G_APPLICATION(app), count, arguments);
}
