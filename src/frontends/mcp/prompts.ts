import type { Prompt } from "@modelcontextprotocol/server";

interface PromptTemplate extends Prompt {
  text(given: Record<string, string | undefined>): string;
}

const needs = (name: string, description: string, required = true): { name: string; description: string; required: boolean } => ({
  name,
  description,
  required,
});
const APP = needs("app", "A URL, a command or a pid");

export const PROMPTS: PromptTemplate[] = [
  {
    name: "test_this",
    description: "Explore an app, try its main flows, and report what is broken.",
    arguments: [APP, needs("focus", "What to concentrate on", false)],
    text: ({ app, focus }) =>
      `Test ${app} with palpa${focus ? `, concentrating on ${focus}` : ""}. Open it and try each main flow, with good input and with bad. Confirm every outcome with expect, and look at logs when a reply counts errors. Ask me before anything destructive. End with scenario report, and tell me what is broken and how to reproduce it.`,
  },
  {
    name: "build_and_run_scenario",
    description: "Walk through a flow, save it, and replay it.",
    arguments: [APP, needs("flow", "What the scenario should do")],
    text: ({ app, flow }) =>
      `With palpa, make a scenario for this flow in ${app}: ${flow}. Explore first if you need to. Then call scenario start, open the app afresh, do the flow once, and expect each result that matters. Save it with scenario save, mend any step that it flags, and replay it with run until it passes.`,
  },
  {
    name: "log_in",
    description: "Let the user log in by hand in a real browser, and keep the login.",
    arguments: [needs("url", "The login page"), needs("name", "A name for the saved login", false)],
    text: ({ url, name = "default" }) =>
      `Call palpa's open with url=${url}, headed=true and profile=${name}. Ask me to log in there myself, and wait until I say that I have; never ask for my password. Check with a snapshot that I am in, then call browser save_login with the value ${name}. Later runs start with open login=${name}.`,
  },
  {
    name: "generate_scenario",
    description: "Write a scenario for a screen from its controls.",
    arguments: [APP, needs("goal", "What the scenario should check")],
    text: ({ app, goal }) =>
      `Open ${app} with palpa and call scenario draft, which gives the controls with stable selectors and the step syntax. Write steps that check: ${goal}. Use \${NAME} for any secret. Store them with scenario save and its steps argument, and prove them with run.`,
  },
  {
    name: "sync_scenario",
    description: "Bring a saved scenario in line with an app that has changed.",
    arguments: [needs("name", "The scenario's name or path")],
    text: ({ name }) =>
      `Call palpa's scenario sync for ${name}. For each selector that it proposes to replace, judge whether the control was only renamed or the app is broken, and show me the diff. Only if I agree, call it again with write=true, and then run the scenario.`,
  },
];
