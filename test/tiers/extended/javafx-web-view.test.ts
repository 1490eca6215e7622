import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { describeContract } from "../../contract/suite.ts";
import { viewContract } from "../../qt/web-view.ts";
import "../../support/java-fixtures.ts";

const page = pathToFileURL(resolve("test/apps/web/index.html")).href;
const javafx = `java -XX:TieredStopAtLevel=1 -Dprism.order=sw --module-path /usr/share/openjfx/lib --add-modules javafx.web test/java/WebViewApp.java ${page}`;

const old = "The WebKit of JavaFX 11 lacks `<dialog>` and a key event's `key`, which the fixture uses.";
const absent = {
  keys: old,
  dialog: old,
  logs: "JavaFX does not pass on a page's console.",
  hang: "JavaFX ends a script that runs too long.",
};

describeContract(viewContract("JavaFX WebView", () => ({ command: javafx }), absent));
