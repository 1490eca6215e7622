import javafx.animation.PauseTransition;
import javafx.application.Application;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Scene;
import javafx.scene.control.*;
import javafx.scene.layout.VBox;
import javafx.stage.FileChooser;
import javafx.stage.Stage;
import javafx.util.Duration;

/** Controls of JavaFX that are more than one node, and its native file dialog. */
public class FxControls extends Application {
  public static void main(String[] arguments) { launch(FxControls.class); }

  @Override
  public void start(Stage stage) {
    Label status = new Label("Ready");
    MenuItem all = new MenuItem("Clear all");
    all.setOnAction(event -> status.setText(status.getText() + ", cleared all"));
    SplitMenuButton clear = new SplitMenuButton(all);
    clear.setText("_Clear");
    clear.setOnAction(event -> status.setText("Cleared the table"));
    Button add = new Button("\uf067");
    add.setTooltip(new Tooltip("Add"));
    add.setOnAction(event -> {
      FileChooser chooser = new FileChooser();
      chooser.setTitle("Choose a file");
      status.setText("Chose " + chooser.showOpenDialog(stage));
    });
    TitledPane advanced = new TitledPane("Advanced", new CheckBox("Compress"));
    advanced.setExpanded(false);
    TextField search = new TextField();
    PauseTransition pause = new PauseTransition(Duration.millis(300));
    pause.setOnFinished(event -> status.setText("Found " + search.getText()));
    search.textProperty().addListener(text -> pause.playFromStart());
    ListView<String> empty = new ListView<>();
    empty.setPlaceholder(new Label("Drop files here"));
    stage.setScene(new Scene(new VBox(status, clear, add, advanced, search, empty, states()), 400, 500));
    stage.setTitle("Merge");
    stage.show();
  }

  private TableView<String> states() {
    TableView<String> table = new TableView<>();
    TableColumn<String, Thread.State> column = new TableColumn<>("State");
    column.setCellValueFactory(cell -> new SimpleObjectProperty<>(Thread.State.BLOCKED));
    column.setCellFactory(owner -> new TableCell<>() {
      @Override
      protected void updateItem(Thread.State state, boolean empty) {
        super.updateItem(state, empty);
        setText(empty ? null : "Waits in row " + getTableRow().getIndex());
      }
    });
    table.getColumns().add(column);
    table.getItems().add("one");
    return table;
  }
}
