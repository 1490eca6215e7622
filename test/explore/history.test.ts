import { expect, test } from "vitest";
import { History } from "../../src/explore/history.ts";
import { moveOn } from "../../src/explore/move.ts";

const control = (id, kind, value?) => ({ id, kind, family: id, group: id, node: { key: id, role: "generic", name: id, value } });
const screen = (id, ...controls) => ({ id, title: id, caption: id, controls, isModal: false });

test("a form that refuses an edge value is still the way to what lies behind it", () => {
  const [email, send] = [control("Email", "field"), control("Send", "click")];
  const form = (value?) => screen("form", control("Email", "field", value), send);
  const history = new History();
  const reachable = () => [...history.map.routes(form(), undefined, (each) => history.movesOn(each))].map((route) => route.screen.id);
  const sendWith = (value, isEdge, to) => {
    history.started(form());
    history.made(form(), moveOn(email, value, isEdge), form(value), undefined);
    history.made(form(value), moveOn(send), to, undefined);
  };
  sendWith("ada@example.com", false, screen("account", control("Bills", "click")));
  sendWith("-1", true, form("-1"));
  expect(reachable()).toEqual(["form", "account"]);
  sendWith("ada@example.com", false, form("ada@example.com"));
  expect(reachable()).toEqual(["form"]);
});
