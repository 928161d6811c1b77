import { app } from "./app.ts";
import { arena } from "./arena.ts";
import { arenaHost } from "./arena-host.ts";
import { building } from "./building.ts";
import { canvas } from "./canvas.ts";
import { checker } from "./checker.ts";
import { compare } from "./compare.ts";
import { controls } from "./controls.ts";
import { debugging } from "./debugging.ts";
import { editing } from "./editing.ts";
import { examples } from "./examples.ts";
import { failures } from "./failures.ts";
import { fields } from "./fields.ts";
import { files } from "./files.ts";
import { forms } from "./forms.ts";
import { help } from "./help.ts";
import { importing } from "./importing.ts";
import { inspector } from "./inspector.ts";
import { investigating } from "./investigating.ts";
import { keys } from "./keys.ts";
import { live } from "./live.ts";
import { reasons } from "./reasons.ts";
import { results } from "./results.ts";
import { scenarios } from "./scenarios.ts";
import { sentences } from "./sentences.ts";
import { sharing } from "./sharing.ts";
import { sheet } from "./sheet.ts";
import { tidying } from "./tidying.ts";
import { timeline } from "./timeline.ts";

export const en = {
  ...app,
  ...arena,
  ...arenaHost,
  ...examples,
  ...building,
  ...canvas,
  ...checker,
  ...controls,
  ...debugging,
  ...editing,
  ...failures,
  ...compare,
  ...fields,
  ...files,
  ...forms,
  ...help,
  ...importing,
  ...inspector,
  ...keys,
  ...investigating,
  ...live,
  ...reasons,
  ...results,
  ...scenarios,
  ...sentences,
  ...sharing,
  ...sheet,
  ...tidying,
  ...timeline,
} as const;
