import { cases } from "../src/common/testing/soak.ts";
import { ENGINES } from "../src/conformance/engines/registry.ts";
import { testEngine } from "./suite/suite.ts";

// C# is slow to compile, so engines/csharp/tests compiles the cases once, and plays them on several runtimes.
for (const engine of ENGINES.filter(({ name }) => name !== "csharp"))
  testEngine(engine, Number(process.env.STATEWOOD_GRAPHS ?? cases(500, 2000)));
