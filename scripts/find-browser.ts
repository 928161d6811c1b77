import { execFileSync } from "node:child_process";
import { accessSync, constants, existsSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

const BROWSER_NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "msedge"];

const FIREFOX_NAMES = ["firefox-esr", "firefox"];

/** Keeps Chromium from calling home, which is slow or noisy on a closed network. */
export const BROWSER_FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  // The browser's own pop-ups would start a renderer for each test. This flag replaces Playwright's, hence the second list.
  `--disable-features=${[
    ...["PreloadTopChromeWebUI", "WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup"],
    ...["InitialWebUI", "WebUIReloadButton"],
    ...["AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "PaintHolding", "HttpsUpgrades"],
    ...["MediaRouter", "DialMediaRouteProvider", "GlobalMediaControls", "LensOverlay", "Translate", "AimEnabled"],
    ...["ThirdPartyStoragePartitioning", "OptimizationHints", "NetworkTimeServiceQuerying"],
  ]}`,
];

/** Playwright's command line, to be run with Node: its shim in node_modules/.bin would need a shell on Windows. */
export const PLAYWRIGHT_CLI = createRequire(import.meta.url).resolve("@playwright/test/cli");

/** The full path of the first browser on the search path: a Chromium-based one, unless others are named. */
export function browserOnPath(
  searchPath: string = process.env.PATH ?? "",
  platform: NodeJS.Platform = process.platform,
  names: readonly string[] = BROWSER_NAMES,
): string | undefined {
  const folders = searchPath
    .split(delimiter)
    .map((folder) => folder.replace(/^"(.*)"$/, "$1"))
    .filter((folder) => folder !== "");
  const files = names.map((name) => (platform === "win32" ? `${name}.exe` : name));
  return files.flatMap((file) => folders.map((folder) => join(folder, file))).find(isProgram);
}

/** The browser that STATEWOOD_BROWSER names, else one on PATH, else Playwright's own if it is there. Installs nothing. */
export function findBrowser(): string | undefined {
  return process.env.STATEWOOD_BROWSER || browserOnPath() || [chromium.executablePath()].find(isProgram);
}

/** The full path of a browser, which is installed if there is none. Throws if that fails. */
export function ensureBrowser(): string {
  const chosen = process.env.STATEWOOD_BROWSER;
  if (chosen && !isProgram(chosen)) throw new Error(`STATEWOOD_BROWSER is ${chosen}, which is not a program.`);

  const installers = isRootOnDebian()
    ? [() => installDebianPackage("chromium"), installPlaywrightBrowser]
    : [installPlaywrightBrowser];
  let browser = findBrowser();
  for (const install of installers) {
    if (browser) break;
    tryInstalling(install);
    browser = findBrowser();
  }
  if (browser) return browser;
  throw new Error(
    "No browser could be found or installed. Put Chromium or Chrome on PATH, or set STATEWOOD_BROWSER to its full path.",
  );
}

/** The Firefox that STATEWOOD_FIREFOX names, else one on PATH. Installs nothing. */
export function findFirefox(): string | undefined {
  return process.env.STATEWOOD_FIREFOX || browserOnPath(undefined, undefined, FIREFOX_NAMES);
}

/** The full path of Firefox, which is installed if there is none and that is possible. */
export function ensureFirefox(): string | undefined {
  const chosen = process.env.STATEWOOD_FIREFOX;
  if (chosen && !isProgram(chosen)) throw new Error(`STATEWOOD_FIREFOX is ${chosen}, which is not a program.`);
  if (!findFirefox() && isRootOnDebian()) tryInstalling(() => installDebianPackage("firefox-esr"));
  return findFirefox();
}

function tryInstalling(install: () => void): void {
  try {
    install();
  } catch (error) {
    console.error((error as Error).message);
  }
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function isRootOnDebian(): boolean {
  return process.getuid?.() === 0 && existsSync("/etc/debian_version");
}

function installDebianPackage(name: string): void {
  console.error(`${name} is not on PATH. Running as root on Debian, so installing it with apt-get.`);
  const options = { stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } } as const;
  execFileSync("apt-get", ["update"], options);
  execFileSync("apt-get", ["install", "--yes", "--no-install-recommends", name], options);
}

function installPlaywrightBrowser(): void {
  console.error("No browser is on PATH. Downloading Playwright's own Chromium.");
  execFileSync(process.execPath, [PLAYWRIGHT_CLI, "install", "--no-shell", "chromium"], { stdio: "inherit" });
}
