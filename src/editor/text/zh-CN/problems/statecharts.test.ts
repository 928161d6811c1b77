import { expect, test } from "vitest";
import { ALL_MESSAGES as SCXML } from "../../../../formats/scxml/messages.ts";
import { XML_MESSAGES } from "../../../../formats/xml/messages.ts";
import { ALL_MESSAGES as XSTATE } from "../../../../formats/xstate/messages.ts";
import { CAUSES } from "./wording.ts";

const placeholders = (text) => new Set(text.match(/\{\w+\}/g));

test("what a conversion reports has the same placeholders in both languages", () => {
  for (const [code, english] of Object.entries({ ...XML_MESSAGES, ...SCXML, ...XSTATE })) {
    expect(placeholders(CAUSES[code]), code).toEqual(placeholders(english));
  }
});
