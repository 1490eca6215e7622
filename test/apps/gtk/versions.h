#include <gtk/gtk.h>

#if GTK_MAJOR_VERSION == 3

static void append(GtkWidget* box, GtkWidget* child) { gtk_container_add(GTK_CONTAINER(box), child); }
static void empty(GtkWidget* box) { gtk_container_foreach(GTK_CONTAINER(box), (void*)gtk_widget_destroy, NULL); }
static void show(GtkWidget* widget) { gtk_widget_show_all(widget); }
static void destroy_window(GtkWidget* window) { gtk_widget_destroy(window); }
static const char* text_of(GtkWidget* field) { return gtk_entry_get_text(GTK_ENTRY(field)); }
static gboolean is_checked(GtkWidget* check) { return gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(check)); }
static void set_name(GtkWidget* widget, const char* name) { atk_object_set_name(gtk_widget_get_accessible(widget), name); }
static void set_id(GtkWidget* widget, const char* id) { atk_object_set_accessible_id(gtk_widget_get_accessible(widget), id); }
static GtkWidget* editable_of(GtkWidget* field) { return field; }
static GtkWidget* password_field(void) { return g_object_new(GTK_TYPE_ENTRY, "visibility", FALSE, NULL); }
static GtkWidget* radio(const char* text, GtkWidget* first) { return gtk_radio_button_new_with_label_from_widget((void*)first, text); }

static GtkWidget* holding(GtkWidget* parent, GtkWidget* child) {
  append(parent, child);
  return parent;
}

static GtkWidget* hidden(GtkWidget* widget) {
  gtk_widget_set_no_show_all(widget, TRUE);
  return widget;
}

static GtkGesture* clicks_of(GtkWidget* widget) {
  gtk_widget_add_events(widget, GDK_BUTTON_PRESS_MASK | GDK_BUTTON_RELEASE_MASK);
  return g_object_new(GTK_TYPE_GESTURE_MULTI_PRESS, "widget", widget, "button", 0, NULL);
}

#define CHOICE_CHANGED "changed"
static int choice_of(GtkWidget* combo) { return gtk_combo_box_get_active(GTK_COMBO_BOX(combo)); }

static GtkWidget* combo_of(const char** choices) {
  GtkWidget* combo = gtk_combo_box_text_new();
  for (; *choices; choices++) gtk_combo_box_text_append_text(GTK_COMBO_BOX_TEXT(combo), *choices);
  gtk_combo_box_set_active(GTK_COMBO_BOX(combo), 0);
  return combo;
}

#else

#define CHOICE_CHANGED "notify::selected"
static int choice_of(GtkWidget* combo) { return gtk_drop_down_get_selected(GTK_DROP_DOWN(combo)); }
static GtkWidget* combo_of(const char** choices) { return gtk_drop_down_new_from_strings(choices); }

static void append(GtkWidget* box, GtkWidget* child) { gtk_box_append(GTK_BOX(box), child); }
static void show(GtkWidget* widget) { gtk_widget_set_visible(widget, TRUE); }
static void destroy_window(GtkWidget* window) { gtk_window_destroy(GTK_WINDOW(window)); }
static const char* text_of(GtkWidget* field) { return gtk_editable_get_text(GTK_EDITABLE(field)); }
static gboolean is_checked(GtkWidget* check) { return gtk_check_button_get_active(GTK_CHECK_BUTTON(check)); }
// As GtkBuilder does.
static void set_id(GtkWidget* widget, const char* id) { GTK_BUILDABLE_GET_IFACE(widget)->set_id(GTK_BUILDABLE(widget), id); }
static GtkWidget* editable_of(GtkWidget* field) { return GTK_WIDGET(gtk_editable_get_delegate(GTK_EDITABLE(field))); }
static GtkWidget* password_field(void) { return gtk_password_entry_new(); }

static void set_name(GtkWidget* widget, const char* name) {
  gtk_accessible_update_property(GTK_ACCESSIBLE(widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

static void empty(GtkWidget* box) {
  for (GtkWidget* child; (child = gtk_widget_get_first_child(box));) gtk_box_remove(GTK_BOX(box), child);
}

// GTK 4.8 calls it a check box unless it is told.
static GtkWidget* radio(const char* text, GtkWidget* first) {
  return g_object_new(GTK_TYPE_CHECK_BUTTON, "accessible-role", GTK_ACCESSIBLE_ROLE_RADIO, "label", text, "group", first, "active",
                      first == NULL, NULL);
}

static GtkWidget* holding(GtkWidget* parent, GtkWidget* child) {
  g_object_set(parent, "child", child, NULL);
  return parent;
}

static GtkWidget* hidden(GtkWidget* widget) {
  gtk_widget_set_visible(widget, FALSE);
  return widget;
}

static GtkGesture* clicks_of(GtkWidget* widget) {
  GtkGesture* gesture = g_object_new(GTK_TYPE_GESTURE_CLICK, "button", 0, NULL);
  gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(gesture));
  return gesture;
}

#endif

static GtkWidget* scrolled(GtkWidget* child, int width, int height) {
  return holding(g_object_new(GTK_TYPE_SCROLLED_WINDOW, "width-request", width, "height-request", height, NULL), child);
}
