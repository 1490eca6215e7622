import { resolve } from "node:path";
import { describeContract } from "../../contract/suite.ts";
import { inWidgets, viewContract } from "../../qt/web-view.ts";

describeContract(viewContract("Qt 5 web view", () => inWidgets(5, resolve("test/apps/web/index.html"))));
