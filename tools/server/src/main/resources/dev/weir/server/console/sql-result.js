// Runs a query, again and again if asked, and shows or downloads its result.
import * as api from "./api.js";
import { h, setText } from "./dom.js";
import { counted, whole } from "./format.js";
import { grid } from "./grid.js";
import { chart } from "./sql-chart.js";
import { button, card, choice, notice, remotePane } from "./widgets.js";

const SHOWN_ROWS = 1000;
const DOWNLOADED_ROWS = 1_000_000;
const FILES = [
  ["CSV", "csv", "result.csv"],
  ["JSON", "json", "result.jsonl"],
];
const PERIODS = [
  [0, "Refresh: off"],
  [1, "Every second"],
  [5, "Every 5 s"],
  [30, "Every 30 s"],
];

export function sqlResult() {
  const pane = remotePane();
  const summary = h("span.muted.summary");
  const modes = ["Grid", "Chart"].map((name) =>
    button(name, () => setMode(name), { "aria-pressed": `${name === "Grid"}` }),
  );
  const files = FILES.map(([label, format, file]) =>
    button(`↓ ${label}`, () => save(format, file), { "aria-label": `Download ${label}` }),
  );
  const downloads = h("fieldset.joined", { disabled: "" }, files);
  const tools = [h("div.joined", modes), choice("Auto-refresh", PERIODS, refreshEvery), downloads];
  const element = card(["Result", summary], tools, pane.element);
  let mode = "Grid";
  let last;
  let drawn;
  let timer;

  /** The server runs two queries at once. A slow one that is asked for again would leave none for the other views. */
  function run(sql) {
    if (pane.busy && sql === last?.sql) {
      return;
    }
    const started = performance.now();
    const request = api.query(sql, SHOWN_ROWS).then((result) => ({ ...result, millis: performance.now() - started }));
    last = { sql, request };
    request.catch(() => setText(summary, ""));
    downloads.disabled = false;
    pane.load(request, render);
  }

  function render(result) {
    const { columns, rows, cut, millis } = result;
    const extent = cut ? `Only the first ${whole(rows.length)} rows` : counted(rows.length, "row");
    setText(summary, `${extent} · ${whole(Math.round(millis))} ms`);
    drawn?.destroy?.();
    drawn = mode === "Chart" && rows.length ? chart(result) : null;
    return drawn?.element ?? [grid(columns, rows), !rows.length && notice("No rows")];
  }

  function setMode(name) {
    mode = name;
    for (const each of modes) {
      each.ariaPressed = each.textContent === name;
    }
    if (last) {
      pane.load(last.request, render);
    }
  }

  /** Nothing is asked while nobody looks. */
  function refreshEvery(seconds) {
    clearInterval(timer);
    if (seconds > 0) {
      const isWanted = () => last && !document.hidden && element.checkVisibility();
      timer = setInterval(() => isWanted() && run(last.sql), 1000 * seconds);
    }
  }

  async function save(format, file) {
    const request = api.download(last.sql, format, DOWNLOADED_ROWS);
    setText(summary, "Downloading…");
    try {
      const { blob, cut } = await request;
      const href = URL.createObjectURL(blob);
      h("a", { href, download: file }).click();
      URL.revokeObjectURL(href);
      setText(summary, cut ? `${file} has only the first ${whole(DOWNLOADED_ROWS)} rows` : `Saved ${file}`);
    } catch {
      setText(summary, "");
      pane.load(request);
    }
  }

  pane.element.append(notice("Run a query", "It reads the last commit, and does not hold the pipeline up."));
  return { element, run };
}
