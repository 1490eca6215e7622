import java.awt.*;
import java.awt.event.*;
import javax.swing.*;

class Trouble {
  static JButton saying(String text, String status) { return Fixture.button(text, () -> Fixture.say(status)); }

  static void block(long milliseconds) {
    try {
      Thread.sleep(milliseconds);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  static void refill(JPanel slot, Component... parts) {
    slot.removeAll();
    for (Component part : parts) slot.add(part);
    slot.revalidate();
    slot.repaint();
  }

  static JComponent covered() {
    JLayeredPane layers = new JLayeredPane();
    layers.setPreferredSize(new Dimension(160, 40));
    JButton covered = saying("Covered", "Wrong");
    covered.setBounds(10, 5, 120, 30);
    JLabel overlay = new JLabel("Overlay", SwingConstants.CENTER);
    overlay.setOpaque(true);
    overlay.setBounds(0, 0, 160, 40);
    layers.add(covered, JLayeredPane.DEFAULT_LAYER);
    layers.add(overlay, JLayeredPane.MODAL_LAYER);
    return layers;
  }

  static JComponent pad() {
    JPanel pad = new JPanel();
    pad.setBackground(Color.ORANGE);
    pad.setPreferredSize(new Dimension(200, 100));
    pad.getAccessibleContext().setAccessibleName("Pad");
    pad.addMouseListener(new MouseAdapter() {
      @Override
      public void mouseClicked(MouseEvent event) {
        if (SwingUtilities.isRightMouseButton(event))
          Fixture.say("Pad: right");
        else
          Fixture.say(event.getClickCount() == 2 ? "Pad: double" : "Pad: click at " + event.getX() + "," + event.getY());
      }
    });
    return pad;
  }

  static JComponent page() {
    JButton open = new JButton("Open Ada");
    open.addActionListener(event -> Fixture.say(open.getText().replace("Open", "Opened:")));
    JPanel temporary = Fixture.row(saying("Temporary", "Wrong"));
    JPanel twin = Fixture.row(saying("Twin", "Twin clicked"));
    JPanel late = Fixture.row();
    Timer later = new Timer(300, event -> refill(late, saying("Arrived", "Arrived clicked")));
    later.setRepeats(false);
    JScrollPane far = new JScrollPane(Fixture.column(Box.createVerticalStrut(1500), saying("Far", "Far clicked")));
    far.setPreferredSize(new Dimension(200, 100));
    JButton busy = Fixture.button("Busy", () -> {
      block(1000);
      Fixture.say("Busy done");
    });
    JButton crash = Fixture.button("Crash", () -> {
      System.err.println("fixture crash");
      System.exit(3);
    });
    return Fixture.column(Fixture.row(open, Fixture.button("Reuse", () -> open.setText("Open Bo"))),
                          Fixture.row(Fixture.button("Remove", () -> refill(temporary)), temporary),
                          Fixture.row(Fixture.button("Rebuild", () -> refill(twin, saying("Twin", "Twin clicked"))), twin),
                          Fixture.row(Fixture.button("Later", later::start), late),
                          Fixture.row(busy, Fixture.button("Freeze", () -> block(Long.MAX_VALUE)), crash,
                                      Fixture.button("Complain", () -> System.err.println("fixture complaint"))),
                          Fixture.row(covered()), Fixture.row(pad(), far));
  }
}
