// The table and the tree, as a GTK 4 program makes them.

static char* order_cell(int n, int column) {
  if (column != 1) return g_strdup_printf("%d", column == 0 ? n : 10 * n);
  return n <= 3 ? g_strdup((const char*[]){"Ada", "Bo", "Cy"}[n - 1]) : g_strdup_printf("Customer %d", n);
}

static void bind_cell(void* factory, GtkListItem* item, void* column) {
  g_autofree char* text = order_cell(gtk_list_item_get_position(item) + 1, GPOINTER_TO_INT(column));
  gtk_list_item_set_child(item, gtk_label_new(text));
}

static void chose_order(GtkSingleSelection* selection) {
  g_autofree char* customer = order_cell(gtk_single_selection_get_selected(selection) + 1, 1);
  say("Selected: %s", customer);
}

static GtkSelectionModel* selection_of(void* model, void* handler) {
  GtkSelectionModel* selection = g_object_new(GTK_TYPE_SINGLE_SELECTION, "autoselect", FALSE, NULL);
  g_object_set(selection, "model", model, NULL);
  g_signal_connect(selection, "selection-changed", G_CALLBACK(handler), NULL);
  return selection;
}

static GtkListItemFactory* factory_of(void* bind, int data) {
  GtkListItemFactory* factory = gtk_signal_list_item_factory_new();
  g_signal_connect(factory, "bind", G_CALLBACK(bind), GINT_TO_POINTER(data));
  return factory;
}

static GtkWidget* table(void) {
  GtkStringList* orders = gtk_string_list_new(NULL);
  for (int n = 0; n < 1000; n++) gtk_string_list_append(orders, "");
  GtkWidget* view = gtk_column_view_new(selection_of(orders, chose_order));
  for (int index = 0; index < 3; index++) {
    const char* header = (const char*[]){"ID", "Customer", "Total"}[index];
    gtk_column_view_append_column(GTK_COLUMN_VIEW(view), gtk_column_view_column_new(header, factory_of(bind_cell, index)));
  }
  set_name(view, "Orders");
  return view;
}

static const char* file_of(GtkTreeListRow* row) { return gtk_string_object_get_string(gtk_tree_list_row_get_item(row)); }
static void chose_file(GtkSingleSelection* selection) { say("File: %s", file_of(gtk_single_selection_get_selected_item(selection))); }

static GListModel* files_in(void* item, void* data) {
  const char* folder = gtk_string_object_get_string(item);
  const char* file = g_str_equal(folder, "Documents") ? "Letters" : g_str_equal(folder, "Letters") ? "To Ada" : NULL;
  return file ? G_LIST_MODEL(gtk_string_list_new((const char*[]){file, NULL})) : NULL;
}

static void bind_file(void* factory, GtkListItem* item) {
  GtkTreeListRow* row = gtk_list_item_get_item(item);
  gtk_list_item_set_child(item, g_object_new(GTK_TYPE_TREE_EXPANDER, "list-row", row, "child", gtk_label_new(file_of(row)), NULL));
}

static GtkWidget* tree(void) {
  GListModel* top = G_LIST_MODEL(gtk_string_list_new((const char*[]){"Documents", "Pictures", NULL}));
  GtkTreeListModel* files = gtk_tree_list_model_new(top, FALSE, FALSE, files_in, NULL, NULL);
  GtkWidget* view = gtk_list_view_new(selection_of(files, chose_file), factory_of(bind_file, 0));
  set_name(view, "Files");
  return view;
}
