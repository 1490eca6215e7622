import javafx.application.Application;
import javafx.scene.Scene;
import javafx.scene.control.*;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;

/** Text that controls draw in a graphic or a cell, or in place of their accessible text. */
public class FxCaptions extends Application {
  public static void main(String[] arguments) { launch(FxCaptions.class); }

  @Override
  public void start(Stage stage) {
    Label status = new Label("Ready");
    status.setAccessibleText("Status");
    Button save = new Button("", new VBox(new Label("Save"), new Label("to disk")));
    save.setOnAction(event -> status.setText("Stored"));
    TitledPane pane = new TitledPane("", new Label("Inbox", new Label("Unread")));
    pane.setGraphic(new Label("Mail"));
    Tab tab = new Tab();
    tab.setGraphic(new Label("Drafts"));
    ComboBox<Integer> size = new ComboBox<>();
    size.getItems().addAll(1, 2);
    size.setCellFactory(list -> sizeCell());
    size.setButtonCell(sizeCell());
    size.setValue(1);
    stage.setScene(new Scene(new VBox(status, save, pane, new TabPane(tab), size), 400, 400));
    stage.setTitle("Captions");
    stage.show();
  }

  private static ListCell<Integer> sizeCell() {
    return new ListCell<>() {
      @Override
      protected void updateItem(Integer size, boolean empty) {
        super.updateItem(size, empty);
        setText(empty ? null : size == 1 ? "Small" : "Large");
      }
    };
  }
}
