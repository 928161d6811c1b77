import { test as base, expect } from "@playwright/test";

export { expect };

/** Playwright's `test`, which also fails when any page of the test logs an error or throws one. */
export const test = base.extend<{ browserErrors: string[] }>({
  browserErrors: [
    async ({ context }, use) => {
      const errors: string[] = [];
      context.on("console", (message) => {
        if (message.type() === "error") errors.push(`${message.text()} (${message.location().url})`);
      });
      context.on("weberror", (thrown) => errors.push(thrown.error().stack ?? thrown.error().message));
      await use(errors);
      expect(errors, "errors in the browser").toEqual([]);
    },
    { auto: true },
  ],
});
