import "./checker.css";
import { Play } from "lucide-react";
import { type MouseEvent, type ReactNode, useState } from "react";
import type { Series } from "../../../analysis/balance/balance.ts";
import { clamp } from "../../../common/numbers.ts";
import type { Graph, State } from "../../../compiler/graph/types.ts";
import { listOf } from "../../../compiler/graph/values.ts";
import { NumberInput } from "../../authoring/fields/NumberInput.tsx";
import { findRunNode, runNodeName } from "../../project/document/links.ts";
import { useDocument } from "../../project/document/store.ts";
import { t } from "../../text/text.ts";
import { Button } from "../../ui/Button.tsx";
import { LongList } from "../../ui/LongList.tsx";
import { matches, useFilters } from "../../ui/search.ts";
import {
  type BalanceReport,
  cancelBalance,
  MOST_RUNS,
  MOST_SECONDS,
  openRun,
  startBalance,
  useBalance,
} from "./balance-store.ts";
import { Working } from "./ExploreBar.tsx";
import { behavesAlike } from "./findings.ts";

const KINDS = ["time", "count", "mean", "final", "broken"] as const;

const short = (value: number): string => `${Number(value.toFixed(Math.abs(value) < 10 ? 2 : 1))}`;

function titleOf(file: Graph, series: Series): string {
  if ("name" in series) return series.name;
  const name = runNodeName(file, series.node);
  if (series.kind === "time") return name;
  const { to, event } =
    (findRunNode(file, series.node)?.node as State | undefined)?.transitions?.[series.transition] ?? {};
  return `${name} → ${listOf(to ?? event).join(", ")}`;
}

function extent(all: readonly Series[]): [low: number, high: number] {
  const values = all.flatMap((each) => each.values).filter(Number.isFinite);
  return [values.reduce((a, b) => Math.min(a, b), 0), values.reduce((a, b) => Math.max(a, b), 0)];
}

interface RowProps {
  report: BalanceReport;
  series: Series;
  scale: [low: number, high: number];
  stale: boolean;
}

/** A bar for the mean, and a dot for each run. */
function Row({ report, series, scale: [low, high], stale }: RowProps): ReactNode {
  const runs = series.values.map((value, at) => ({ value, seed: at + 1 })).sort((a, b) => a.value - b.value);
  const [pointed, setPointed] = useState<(typeof runs)[number]>();
  const mean = runs.reduce((sum, { value }) => sum + value, 0) / runs.length;
  const name = titleOf(report.file, series);
  const share = (value: number): number => (value - low) / (high - low || 1);
  const describe = ({ seed, value }: (typeof runs)[number]): string =>
    t("balance.open", { name, seed, value: short(value) });
  const point = ({ clientX, currentTarget }: MouseEvent): void => {
    const { left, width } = currentTarget.getBoundingClientRect();
    const gap = ({ value }: (typeof runs)[number]): number => Math.abs(share(value) - (clientX - left) / width);
    setPointed(runs.reduce((best, each) => (gap(each) < gap(best) ? each : best)));
  };
  const chosen = pointed ?? runs[runs.length >> 1]!;
  const end = (run: (typeof runs)[number]): ReactNode => (
    <button
      type="button"
      className="numeric"
      title={describe(run)}
      aria-label={describe(run)}
      disabled={stale}
      onClick={() => openRun(report, run.seed)}
    >
      {short(run.value)}
    </button>
  );
  return (
    <div className="debug-row balance-row">
      <span className="truncate">{name}</span>
      <button
        type="button"
        className="balance-strip"
        title={describe(chosen)}
        aria-label={describe(chosen)}
        disabled={stale}
        onMouseMove={point}
        onMouseLeave={() => setPointed(undefined)}
        onClick={() => openRun(report, chosen.seed)}
      >
        <span className="balance-mean" style={{ width: `${share(mean) * 100}%` }} />
        {runs.map(({ seed, value }) => (
          <i
            key={seed}
            data-pointed={seed === pointed?.seed}
            style={{ left: `${share(value) * 100}%`, top: `${25 + ((seed * 37) % 50)}%` }}
          />
        ))}
      </button>
      {end(runs[0]!)}
      <strong className="numeric">{short(mean)}</strong>
      {end(runs.at(-1)!)}
    </div>
  );
}

function Setting({ name, most }: { name: "runs" | "seconds"; most: number }): ReactNode {
  const value = useBalance((state) => state[name]);
  return (
    <span className="balance-setting">
      <NumberInput
        label={t(`balance.${name}`)}
        value={value}
        onChange={(next) => useBalance.setState({ [name]: clamp(Math.round(next), 1, most) })}
      />
      {t(`balance.${name}`)}
    </span>
  );
}

export function Balance(): ReactNode {
  const { progress, report } = useBalance();
  const [kind, setKind] = useState<Series["kind"]>("time");
  const text = useFilters((filters) => filters.text);
  const stale = useDocument(
    ({ file }) => report !== undefined && !(behavesAlike(file, report.file) && file.scene === report.file.scene),
  );
  const shown = report?.series.filter((each) => each.kind === kind && matches(text, titleOf(report.file, each))) ?? [];
  // Variables have units of their own, so each has its own scale.
  const shared = kind === "mean" || kind === "final" ? undefined : extent(shown);
  const invariants = report?.series.filter((each) => each.kind === "broken") ?? [];
  const brokenRuns = invariants[0]?.values.filter((_, run) => invariants.some(({ values }) => values[run]! > 0)).length;
  return (
    <>
      <div className="checker-bar">
        {progress === undefined ? (
          <>
            <Button icon={Play} onClick={startBalance}>
              {t("balance.start")}
            </Button>
            <Setting name="runs" most={MOST_RUNS} />
            <Setting name="seconds" most={MOST_SECONDS} />
          </>
        ) : (
          <Working progress={progress} onCancel={cancelBalance} />
        )}
        {report &&
          KINDS.filter((each) => each !== "broken" || brokenRuns !== undefined).map((each) => (
            <Button key={each} look="plain" aria-pressed={each === kind} onClick={() => setKind(each)}>
              {t(`balance.${each}`, { count: brokenRuns ?? 0 })}
            </Button>
          ))}
      </div>
      {report && (
        <div className="debug-row balance-row balance-head">
          <span />
          <span role="status" className="truncate">
            {t(stale ? "balance.stale" : "balance.hint")}
          </span>
          <span>{t("balance.least")}</span>
          <span>{t("balance.average")}</span>
          <span>{t("balance.most")}</span>
        </div>
      )}
      <LongList
        label={t("tabs.balance")}
        items={shown}
        keyOf={(_, index) => `${kind}${index}`}
        empty={t(report ? "tabs.noMatch" : "balance.empty")}
      >
        {(series) => <Row report={report!} series={series} scale={shared ?? extent([series])} stale={stale} />}
      </LongList>
    </>
  );
}
