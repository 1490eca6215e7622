import { execFileSync } from "node:child_process";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { fieldJob } from "./job.ts";
import { loopback } from "./server.ts";

const { port, url, start } = await loopback();
const PYTHON = "/usr/bin/python3";

fieldJob("Django's admin: make a group with permissions, and a user in it", {
  options: { env: { SITE_PASSWORD: "plum-river-77" } },
  prepare(cwd) {
    const run = (...args: string[]) =>
      execFileSync(PYTHON, args, { cwd, env: { ...process.env, DJANGO_SUPERUSER_PASSWORD: "plum-river-77" } });
    run("-m", "django", "startproject", "shop", ".");
    appendFileSync(join(cwd, "shop/settings.py"), "PASSWORD_HASHERS = ['django.contrib.auth.hashers.MD5PasswordHasher']\n");
    run("manage.py", "migrate");
    run("manage.py", "createsuperuser", "--noinput", "--username", "ada", "--email", "ada@example.org");
    return start([PYTHON, "manage.py", "runserver", "--noreload", `127.0.0.1:${port}`], cwd);
  },
  async work(palpa) {
    const site = await palpa.open(`${url}/admin/`);
    await site.fill("Username", "ada");
    await site.fill("Password", "plum-river-77");
    await site.click("Log in");
    await site.click('row ~"Groups" >> link "Add"');
    await site.fill("Name", "Editors");
    await site.select("id=id_permissions_from", "auth | user | Can view user");
    await site.click('link "Choose"');
    await site.click("Save");
    await site.expect({ text: "was added successfully" });
    await site.click('row ~"Users" >> link "Add"');
    await site.fill("Username", "bo");
    await site.fill("Password", "plum-river-77");
    await site.fill("Password confirmation", "plum-river-77");
    await site.click("Save");
    await site.fill("First name", "Bö");
    await site.check("Staff status");
    await site.doubleClick('option "Editors"');
    await site.click("Save");
    await site.expect('row ~"bo" >> cell [column="First name"]', { text: "Bö" });
  },
  check(folder) {
    const query = `select first_name, is_staff, g.name, codename from auth_user u join auth_user_groups m on m.user_id = u.id
      join auth_group g on g.id = m.group_id join auth_group_permissions h on h.group_id = g.id join auth_permission p on p.id = h.permission_id`;
    expect(execFileSync("sqlite3", [join(folder, "db.sqlite3"), query], { encoding: "utf8" })).toBe("Bö|1|Editors|view_user\n");
  },
});
