import java.awt.event.*;
import javax.swing.*;

/** A field that searches after a pause, a button that starts a poll, and one that slides a panel open. */
public class Timers {
  public static void main(String[] args) { SwingUtilities.invokeLater(Timers::show); }

  private static Timer once(int delay, ActionListener listener) {
    Timer timer = new Timer(delay, listener);
    timer.setRepeats(false);
    return timer;
  }

  private static void show() {
    JTextField search = new JTextField(8);
    JLabel status = new JLabel("Ready");
    Timer pause = once(300, event -> status.setText("Found " + search.getText()));
    search.addKeyListener(new KeyAdapter() {
      public void keyReleased(KeyEvent event) { pause.restart(); }
    });
    JButton watch = new JButton("Watch");
    watch.addActionListener(click -> once(50, tick -> ((Timer)tick.getSource()).restart()).start());
    JButton more = new JButton("More");
    int[] frames = {0};
    more.addActionListener(click -> new Timer(20, tick -> {
                                      if (++frames[0] < 8) return;
                                      ((Timer)tick.getSource()).stop();
                                      status.setText("Opened");
                                    }).start());
    JPanel form = new JPanel();
    for (JComponent part : new JComponent[] {new JLabel("Search:"), search, more, watch, status}) form.add(part);
    JFrame frame = new JFrame("Timers");
    frame.add(form);
    frame.setSize(500, 100);
    frame.setVisible(true);
  }
}
