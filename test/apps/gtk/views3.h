// The table and the tree, as a GTK 3 program makes them.

static void chose_row(GtkTreeSelection* selection, const char* format) {
  GtkTreeModel* model;
  GtkTreeIter row;
  g_autofree char* text = NULL;
  if (!gtk_tree_selection_get_selected(selection, &model, &row)) return;
  gtk_tree_model_get(model, &row, GTK_IS_LIST_STORE(model) ? 1 : 0, &text, -1);
  say(format, text);
}

static GtkWidget* view_of(void* model, const char* title, const char** headers, const char* format) {
  GtkTreeView* view = GTK_TREE_VIEW(gtk_tree_view_new_with_model(model));
  for (int index = 0; headers[index]; index++)
    gtk_tree_view_insert_column_with_attributes(view, -1, headers[index], gtk_cell_renderer_text_new(), "text", index, NULL);
  g_signal_connect(gtk_tree_view_get_selection(view), "changed", G_CALLBACK(chose_row), (void*)format);
  set_name(GTK_WIDGET(view), title);
  return GTK_WIDGET(view);
}

static void edited(void* renderer, const char* path, const char* text, GtkListStore* orders) {
  GtkTreeIter row;
  gtk_tree_model_get_iter_from_string(GTK_TREE_MODEL(orders), &row, path);
  gtk_list_store_set(orders, &row, 2, atoi(text), -1);
  say("Total: %s", text);
}

static GtkWidget* table(void) {
  GtkListStore* orders = gtk_list_store_new(3, G_TYPE_INT, G_TYPE_STRING, G_TYPE_INT);
  for (int n = 1; n <= 1000; n++) {
    g_autofree char* customer = n <= 3 ? g_strdup((const char*[]){"Ada", "Bo", "Cy"}[n - 1]) : g_strdup_printf("Customer %d", n);
    gtk_list_store_insert_with_values(orders, NULL, -1, 0, n, 1, customer, 2, 10 * n, -1);
  }
  GtkWidget* view = view_of(orders, "Orders", (const char*[]){"ID", "Customer", "Total", NULL}, "Selected: %s");
  void* total = gtk_cell_layout_get_cells(GTK_CELL_LAYOUT(gtk_tree_view_get_column(GTK_TREE_VIEW(view), 2)))->data;
  g_object_set(total, "editable", TRUE, NULL);
  g_signal_connect(total, "edited", G_CALLBACK(edited), orders);
  return view;
}

static GtkWidget* tree(void) {
  GtkTreeStore* files = gtk_tree_store_new(1, G_TYPE_STRING);
  GtkTreeIter documents, letters;
  gtk_tree_store_insert_with_values(files, &documents, NULL, -1, 0, "Documents", -1);
  gtk_tree_store_insert_with_values(files, &letters, &documents, -1, 0, "Letters", -1);
  gtk_tree_store_insert_with_values(files, NULL, &letters, -1, 0, "To Ada", -1);
  gtk_tree_store_insert_with_values(files, NULL, NULL, -1, 0, "Pictures", -1);
  GtkWidget* view = view_of(files, "Files", (const char*[]){"Name", NULL}, "File: %s");
  gtk_tree_view_set_headers_visible(GTK_TREE_VIEW(view), FALSE);
  return view;
}
