import javax.swing.*;

/** Its splash screen is a frame with no title. */
public class Splash {
  public static void main(String[] arguments) throws Exception {
    JFrame splash = new JFrame();
    splash.setUndecorated(true);
    splash.add(new JLabel("Loading"));
    splash.setSize(200, 100);
    splash.setVisible(true);
    Thread.sleep(4000);
    JFrame main = new JFrame();
    main.add(new JButton("Draw"));
    main.pack();
    splash.dispose();
    main.setVisible(true);
  }
}
