/** A Swing program that prints what each release of a button ended. */
export const PAD = `import java.awt.event.*;
import javax.swing.*;
public class Pad {
  public static void main(String[] arguments) {
    JFrame window = new JFrame("Pad");
    JLabel pad = new JLabel("Surface");
    pad.addMouseListener(new MouseAdapter() {
      MouseEvent down;
      public void mousePressed(MouseEvent event) { down = event; }
      public void mouseReleased(MouseEvent up) {
        System.out.println(up.getButton() == 2 ? "middle" : up.getX() < down.getX() - 200 ? "left" : up.getWhen() - down.getWhen() >= 290 ? "held" : "short");
      }
    });
    window.add(pad);
    window.setSize(400, 200);
    window.setVisible(true);
  }
}`;
