import { test } from "vitest";
import { cases } from "../src/common/testing/soak.ts";
import { interpreter, loaded } from "../src/conformance/engines/javascript.ts";
import { randomCases, storedCases } from "./suite/cases.ts";
import { expectToConform, testEngine } from "./suite/suite.ts";

// The other cases are recorded on it.
test("the interpreter plays the stored cases", () => expectToConform(interpreter, storedCases()));

testEngine(loaded, cases(150, 3000));

test("load plays random graphs with bound code", () => expectToConform(loaded, randomCases(cases(50, 1000), true)));
