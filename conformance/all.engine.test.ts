import { cases } from "../src/common/testing/soak.ts";
import { ENGINES } from "../src/conformance/engines/registry.ts";
import { testEngine } from "./suite/suite.ts";

for (const engine of ENGINES) testEngine(engine, Number(process.env.STATEWOOD_GRAPHS ?? cases(500, 2000)));
