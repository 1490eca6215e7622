import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect } from "vitest";
import { fieldJob } from "./job.ts";

// A virtual screen has no GPU.
const FLAGS = "JAVA_TOOL_OPTIONS=-Dcom.eteks.sweethome3d.checkUpdates=false -Dcom.eteks.sweethome3d.no3D=true";

fieldJob("Sweet Home 3D: draw a wall, furnish the home, and save", {
  async work(palpa, folder) {
    const home = await palpa.open({ command: "sweethome3d", home: "fresh", env: [FLAGS] });
    await home.select("tree", "Bedroom > Bed");
    await home.select("Furniture > Add to home");
    // The catalog has the focus, so this is refused, and leaves the menu open.
    await expect(home.select("Furniture > Modify")).rejects.toMatchObject({ code: "disabled" });
    await home.select("Edit > Undo Add");
    await home.select("tree", "Bedroom > Crib");
    await home.click("Add catalog selected furniture to home");
    await home.doubleClick('row ~"Crib" >> cell "Crib"');
    await home.fill("Name", "Cot");
    await home.fill("Width (cm)", "75");
    await home.check("Mirrored shape");
    await home.accept();
    await home.expect('row ~"Cot"');
    await home.click("Create walls");
    await home.accept();
    await home.click("class=*.PlanComponent [pixels]", { x: 200, y: 200 });
    await home.doubleClick("class=*.PlanComponent", { x: 400, y: 200 });
    await home.select("File > Save as");
    await home.accept(join(folder, "flat.sh3d"));
    await home.expect('window ~"flat.sh3d"');
  },
  check(folder) {
    const home = execFileSync("unzip", ["-p", join(folder, "flat.sh3d"), "Home.xml"], { encoding: "utf8", stdio: "pipe" });
    expect(home.match(/<pieceOfFurniture .*/g)).toEqual([expect.stringMatching(/name='Cot'.* width='75.0'.* modelMirrored='true'/)]);
    expect(home.match(/<wall /g)).toHaveLength(1);
  },
});
