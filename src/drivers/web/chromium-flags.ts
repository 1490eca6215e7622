/** Chromium reads only the last such list, so ours has to repeat Playwright's. A test keeps the two in step. */
const OFF_IN_PLAYWRIGHT = [
  "AimEnabled",
  "AvoidCorsURLLoaderRestartOnRedirect",
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "DestroyProfileOnBrowserClose",
  "HttpsFirstBalancedModeAutoEnable",
  "HttpsUpgrades",
  "LensOverlay",
  "MediaRouter",
  "NetworkTimeServiceQuerying",
  "OptimizationHints",
  "PaintHolding",
  "PreconnectToSearch",
  "SuppressFullscreenFromUnfocusedView",
  "TcpPortRandomizationWin",
  "ThirdPartyStoragePartitioning",
  "msEdgeUpdateLaunchServicesPreferredVersion",
  "msForceBrowserSignIn",
];

/** The address bar's popups are pages, which each window loads in advance for more CPU time than the whole start. */
const PRELOADED_POPUPS = ["WebUIOmniboxPopup", "WebUIOmniboxAimPopup"];

/** With it, each navigation builds the frame anew in both processes, which a page cannot tell and takes a quarter of the time. */
const FRAME_FOR_EACH_DOCUMENT = "RenderDocument";

export const FLAGS = [
  // Without these a fresh profile calls home, and the first page waits for that.
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  `--disable-features=${[...OFF_IN_PLAYWRIGHT, ...PRELOADED_POPUPS, FRAME_FOR_EACH_DOCUMENT].join()}`,
];
