import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { scratchFolder, session } from "../qt/fixture.ts";

const palpa = session();
afterAll(() => palpa.close());

const PAD = `import java.awt.event.*;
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

test.each([
  ["java", "Surface"],
  ["desktop", 'window "Pad"'],
])("the %s driver holds, swipes and middle-clicks by the pointer, and has no fingers", async (driver, pad) => {
  const path = join(scratchFolder(), "Pad.java");
  writeFileSync(path, PAD);
  const app = await palpa.open({ command: `java -XX:TieredStopAtLevel=1 "${path}"`, driver, display: "private" });
  await app.click(pad, { hold_ms: 300 });
  await app.swipe(pad, "left");
  await app.middleClick(pad);
  for (const byFinger of [() => app.click(pad, { touch: true }), () => app.pinch(pad, "2"), () => app.swipe(pad, "left", { touch: true })])
    await expect(byFinger()).rejects.toMatchObject({ code: "unsupported" });
  await expect.poll(async () => (await app.logs({ source: "stdout" })).entries.map(({ text }) => text)).toEqual(["held", "left", "middle"]);
  await app.close();
});
