import javafx.animation.PauseTransition;
import javafx.application.Application;
import javafx.beans.property.SimpleStringProperty;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.*;
import javafx.scene.control.cell.TextFieldTableCell;
import javafx.scene.input.*;
import javafx.scene.layout.*;
import javafx.stage.Stage;
import javafx.util.Duration;

public class FxFixture extends Application {
  final Label status = new Label("Ready");
  final TextField name = new TextField();
  final PasswordField password = new PasswordField();
  Stage stage;

  void say(String text) { status.setText(text); }

  void save() { say("Saved: " + name.getText() + ", " + password.getLength()); }

  static Button button(String text, Runnable action) {
    Button button = new Button(text);
    button.setOnAction(event -> action.run());
    return button;
  }

  Button saying(String text, String said) { return button(text, () -> say(said)); }

  static MenuItem item(String text, Runnable action) {
    MenuItem item = new MenuItem(text);
    item.setOnAction(event -> action.run());
    return item;
  }

  static HBox row(Node... parts) { return new HBox(8, parts); }

  static HBox labelled(String text, Node field) {
    Label label = new Label(text);
    label.setLabelFor(field);
    return row(label, field);
  }

  @Override
  public void start(Stage stage) {
    this.stage = stage;
    MenuItem image = new MenuItem("Image");
    image.setDisable(true);
    Menu export = new Menu("Export", null, item("PDF", () -> say("Menu: PDF")), image);
    MenuBar bar = new MenuBar(new Menu("File", null, item("New", () -> say("Menu: New")), export, item("Quit", () -> System.exit(0))));
    TabPane tabs = new TabPane(new Tab("Form", form()), new Tab("Table", table()), new Tab("Tree", tree()), new Tab("Trouble", trouble()));
    tabs.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
    status.setId("status");
    Scene scene = new Scene(new BorderPane(tabs, bar, null, status, null), 800, 650);
    scene.getAccelerators().put(KeyCombination.valueOf("Ctrl+S"), this::save);
    stage.setTitle("Palpa fixture");
    stage.setScene(scene);
    stage.show();
  }

  static TextField limited(int length) {
    TextField field = new TextField();
    field.setTextFormatter(new TextFormatter<String>(change -> {
      int excess = change.getControlNewText().length() - length;
      if (excess > 0) change.setText(change.getText().substring(0, change.getText().length() - excess));
      return change;
    }));
    return field;
  }

  TitledPane group(String title) {
    TitledPane group = new TitledPane(title, saying("Change", "Changed: " + title));
    group.setCollapsible(false);
    return group;
  }

  void confirm() {
    Alert alert = new Alert(Alert.AlertType.CONFIRMATION, "Delete the note?");
    alert.initOwner(stage);
    alert.setTitle("Confirm");
    alert.setHeaderText(null);
    say(alert.showAndWait().orElse(ButtonType.CANCEL) == ButtonType.OK ? "Deleted" : "Kept");
  }

  Node form() {
    name.setId("name");
    name.setOnAction(event -> say("Submitted: " + name.getText()));
    TextArea notes = new TextArea();
    notes.setPrefRowCount(3);
    TextField serial = new TextField("A-007");
    serial.setEditable(false);
    CheckBox remember = new CheckBox("Remember");
    remember.setOnAction(event -> say("Remember: " + (remember.isSelected() ? "on" : "off")));
    CheckBox stuck = new CheckBox("Stuck");
    stuck.setOnAction(event -> stuck.setSelected(false));
    ToggleGroup sizes = new ToggleGroup();
    RadioButton small = new RadioButton("Small");
    RadioButton large = new RadioButton("Large");
    for (RadioButton size : new RadioButton[] {small, large}) {
      size.setToggleGroup(sizes);
      size.setOnAction(event -> say("Size: " + size.getText()));
    }
    small.setSelected(true);
    ComboBox<String> colour = new ComboBox<>(FXCollections.observableArrayList("Red", "Green", "Blue"));
    colour.setValue("Red");
    colour.setOnAction(event -> say("Colour: " + colour.getValue()));
    Slider volume = new Slider(0, 100, 10);
    volume.valueProperty().addListener((property, before, now) -> say("Volume: " + now.intValue()));
    Spinner<Integer> count = new Spinner<>(0, 99, 1);
    count.setEditable(true);
    count.valueProperty().addListener((property, before, now) -> say("Count: " + now));
    Button save = button("Save", this::save);
    save.setId("save");
    Button locked = saying("Locked", "Wrong");
    locked.setDisable(true);
    Button ghost = saying("Ghost", "Wrong");
    ghost.setVisible(false);
    return new VBox(8, labelled("Name:", name), labelled("Password:", password), row(new Label("Notes:"), notes),
                    labelled("Serial:", serial), row(new Label("Code:"), limited(4), new Label("Stubborn:"), limited(0)),
                    row(remember, stuck, small, large), labelled("Colour:", colour), labelled("Volume:", volume), labelled("Count:", count),
                    row(group("Billing"), group("Shipping")), row(save, locked, ghost, button("Delete\u2026", this::confirm)));
  }

  Node table() {
    TableView<String[]> table = new TableView<>();
    String[] first = {"Ada", "Bo", "Cy"};
    for (int n = 1; n <= 1000; n++) table.getItems().add(new String[] {"" + n, n <= 3 ? first[n - 1] : "Customer " + n, "" + 10 * n});
    for (String header : new String[] {"ID", "Customer", "Total"}) {
      int index = table.getColumns().size();
      TableColumn<String[], String> column = new TableColumn<>(header);
      column.setPrefWidth(200);
      column.setCellValueFactory(cell -> new SimpleStringProperty(cell.getValue()[index]));
      column.setCellFactory(TextFieldTableCell.forTableColumn());
      column.setEditable(index == 2);
      column.setOnEditCommit(event -> {
        event.getRowValue()[index] = event.getNewValue();
        say("Total: " + event.getNewValue());
      });
      table.getColumns().add(column);
    }
    table.setEditable(true);
    table.setAccessibleText("Orders");
    table.getSelectionModel().selectedItemProperty().addListener((property, before, now) -> say("Selected: " + now[1]));
    return table;
  }

  static TreeItem<String> branch(String text, TreeItem<String> child) {
    TreeItem<String> item = new TreeItem<>(text);
    item.getChildren().add(child);
    return item;
  }

  Node tree() {
    TreeView<String> files = new TreeView<>(branch("Root", branch("Documents", branch("Letters", new TreeItem<>("To Ada")))));
    files.getRoot().getChildren().add(new TreeItem<>("Pictures"));
    files.setShowRoot(false);
    files.setAccessibleText("Files");
    files.getSelectionModel().selectedItemProperty().addListener(
        (property, before, now) -> say("File: " + (now == null ? "" : now.getValue())));
    ListView<String> fruit = new ListView<>(FXCollections.observableArrayList("Apple", "Banana", "Cherry"));
    fruit.setAccessibleText("Fruit");
    fruit.getSelectionModel().selectedItemProperty().addListener((property, before, now) -> say("Fruit: " + now));
    return row(files, fruit);
  }

  static void block(long milliseconds) {
    try {
      Thread.sleep(milliseconds);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  Node pad() {
    Pane pad = new Pane();
    pad.setPrefSize(200, 100);
    pad.setStyle("-fx-background-color: orange");
    pad.setAccessibleText("Pad");
    pad.setOnMouseClicked(event -> {
      if (event.getButton() == MouseButton.SECONDARY)
        say("Pad: right");
      else
        say(event.getClickCount() == 2 ? "Pad: double" : "Pad: click at " + (int)event.getX() + "," + (int)event.getY());
    });
    return pad;
  }

  Node trouble() {
    Button open = new Button("Open Ada");
    open.setOnAction(event -> say(open.getText().replace("Open", "Opened:")));
    HBox temporary = row(saying("Temporary", "Wrong"));
    HBox twin = row(saying("Twin", "Twin clicked"));
    HBox late = row();
    PauseTransition later = new PauseTransition(Duration.millis(300));
    later.setOnFinished(event -> late.getChildren().setAll(saying("Arrived", "Arrived clicked")));
    Label overlay = new Label("Overlay");
    overlay.setPrefSize(160, 40);
    overlay.setStyle("-fx-background-color: silver");
    Region gap = new Region();
    gap.setMinHeight(1500);
    ScrollPane far = new ScrollPane(new VBox(gap, saying("Far", "Far clicked")));
    far.setPrefSize(200, 100);
    Button busy = button("Busy", () -> {
      block(1000);
      say("Busy done");
    });
    Button crash = button("Crash", () -> {
      System.err.println("fixture crash");
      System.exit(3);
    });
    return new VBox(
        8, row(open, button("Reuse", () -> open.setText("Open Bo"))), row(button("Remove", temporary.getChildren()::clear), temporary),
        row(button("Rebuild", () -> twin.getChildren().setAll(saying("Twin", "Twin clicked"))), twin),
        row(button("Later", later::playFromStart), late),
        row(busy, button("Freeze", () -> block(Long.MAX_VALUE)), crash, button("Complain", () -> System.err.println("fixture complaint"))),
        row(new StackPane(saying("Covered", "Wrong"), overlay)), row(pad(), far));
  }
}
