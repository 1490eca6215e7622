import "./memory/register.ts";

import { describeContract } from "../contract/suite.ts";
import { fixture } from "./memory/fixture.ts";
import { screen } from "./memory/open.ts";

const memory = screen(fixture);
describeContract({ name: "In memory", open: () => ({ memory }), unlisted: true });
