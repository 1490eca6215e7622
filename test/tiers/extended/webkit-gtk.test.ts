import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { describeContract } from "../../contract/suite.ts";
import { viewContract } from "../../qt/web-view.ts";

const page = pathToFileURL(resolve("test/apps/web/index.html")).href;

describeContract(
  viewContract("WebKitGTK", () => ({ command: `/usr/bin/python3 test/gtk/web-view.py ${page}`, driver: "atspi" }), {
    hidden: "WebKitGTK leaves what is hidden out of its tree.",
  }),
);
