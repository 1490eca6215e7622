import java.awt.*;

/** Asks for a file with the system's dialog. */
public class AwtFileDialog {
  public static void main(String[] arguments) {
    Frame frame = new Frame("Images");
    Button save = new Button("Save");
    save.addActionListener(event -> {
      FileDialog dialog = new FileDialog(frame, "Save as", FileDialog.SAVE);
      dialog.setDirectory(System.getProperty("user.dir"));
      dialog.setVisible(true);
      save.setLabel("Saved " + dialog.getFile());
    });
    frame.add(save);
    frame.setSize(300, 200);
    frame.setVisible(true);
  }
}
