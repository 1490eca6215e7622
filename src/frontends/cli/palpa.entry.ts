#!/usr/bin/env -S node --
import { main } from "./program.ts";

await main();
