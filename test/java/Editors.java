import java.awt.*;
import java.awt.event.*;
import java.awt.im.InputMethodRequests;
import javax.swing.*;

/** A canvas, and beside it the kind of editor that the argument names. Each paints its own text. */
public class Editors {
  public static void main(String[] args) { SwingUtilities.invokeLater(() -> show(args[0])); }

  private static class Painted extends JPanel {
    String text = "drawn";

    Painted(String name) {
      getAccessibleContext().setAccessibleName(name);
      addMouseListener(new MouseAdapter() {
        public void mousePressed(MouseEvent event) { requestFocusInWindow(); }
      });
      addKeyListener(new KeyAdapter() {
        public void keyTyped(KeyEvent event) {
          text += event.getKeyChar();
          repaint();
        }
      });
    }

    protected void paintComponent(Graphics graphics) {
      super.paintComponent(graphics);
      graphics.drawString(text, 10, 20);
    }
  }

  public static class ByteEditor extends JPanel {
    private byte[] text = {};

    public byte[] getText() { return text; }

    public void setText(String written) { text = written.getBytes(java.nio.charset.StandardCharsets.UTF_8); }

    public boolean isEditable() { return true; }
  }

  private static void show(String kind) {
    JFrame frame = new JFrame("Editors");
    frame.setLayout(new GridLayout(1, 0));
    if (kind.equals("scrolling")) {
      JPanel editor = new Painted("");
      editor.setLayout(new BorderLayout());
      editor.add(new JScrollBar(), BorderLayout.EAST);
      frame.add(editor);
    }
    frame.add(new Painted("Sketch"));
    frame.add(new JLabel("Ready"));
    if (kind.equals("bytes")) frame.add(new ByteEditor());
    if (kind.equals("input-method"))
      frame.add(new Painted("Source") {
        public InputMethodRequests getInputMethodRequests() { return new JTextArea().getInputMethodRequests(); }
      });
    frame.setSize(400, 200);
    frame.setVisible(true);
    frame.getContentPane().getComponent(0).requestFocusInWindow();
  }
}
