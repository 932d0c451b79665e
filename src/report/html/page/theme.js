// Light or dark: as the reader last chose, or else as the system is.

import { byId } from "./dom.js";

const KEY = "tfgraphdiff-theme";

/** A CI server that shows the page in a sandbox denies it any storage. */
function storage() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}

/** @param {string} theme */
function setTheme(theme) {
  document.documentElement.dataset.theme = theme;
  byId("theme").textContent = theme === "dark" ? "Light" : "Dark";
}

export function startTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const follow = () => setTheme(storage()?.getItem(KEY) ?? (system.matches ? "dark" : "light"));
  follow();
  system.addEventListener("change", follow);
  byId("theme").addEventListener("click", () => {
    const theme = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
    storage()?.setItem(KEY, theme);
    setTheme(theme);
  });
}
