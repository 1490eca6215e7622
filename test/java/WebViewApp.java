import javafx.application.Application;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.layout.VBox;
import javafx.scene.web.WebView;
import javafx.stage.Stage;

/** Shows the page whose URL it is given. */
public class WebViewApp {
  public static void main(String[] arguments) { Application.launch(Shop.class, arguments); }

  public static class Shop extends Application {
    @Override
    public void start(Stage stage) {
      WebView view = new WebView();
      view.getEngine().load(getParameters().getRaw().get(0));
      stage.setScene(new Scene(new VBox(new Button("Outside"), view), 860, 680));
      stage.setTitle("Palpa fixture");
      stage.show();
    }
  }
}
