import { connectDesktop } from "../../src/platform/screen/connect.ts";

// dragger X Y: holds Control and the left button down there until it is killed.
const desktop = await connectDesktop(process.env, "direct");
await desktop.pointer.move({ x: Number(process.argv[2]), y: Number(process.argv[3]) });
await desktop.keyboard.hold(["Control"], true);
await desktop.pointer.button("left", true);
await desktop.sync();
console.log("down");
