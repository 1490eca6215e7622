import java.awt.*;
import java.security.*;
import javax.swing.*;

/** A program that trusts only its own code, as one that runs plug-ins or scripts may. */
public class Guarded {
  @SuppressWarnings("removal")
  public static void main(String[] args) {
    ProtectionDomain own = Guarded.class.getProtectionDomain();
    Policy.setPolicy(new Policy() {
      public boolean implies(ProtectionDomain domain, Permission permission) {
        return domain == own || !String.valueOf(domain.getCodeSource()).contains("palpa-agent");
      }
    });
    System.setSecurityManager(new SecurityManager());
    SwingUtilities.invokeLater(() -> {
      JFrame frame = new JFrame("Guarded");
      JButton button = new JButton("Lock");
      button.addActionListener(event -> button.setText("Locked"));
      frame.add(button);
      frame.setSize(300, 100);
      frame.setVisible(true);
    });
  }
}
