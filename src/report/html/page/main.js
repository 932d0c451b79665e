// Starts the parts of the page, and gives the keys and the theme their meaning.
//
// data.js is what the report holds, and model/ answers questions about it. state.js is what the
// reader has chosen; picture/ and panels/ redraw from it, and change it through navigation.js.

import { byId } from "./dom.js";
import { startNavigation } from "./navigation.js";
import { startChanges } from "./panels/changes.js";
import { startEvals } from "./panels/evals.js";
import { startFindings } from "./panels/findings.js";
import { startHeader } from "./panels/header.js";
import { clearChoice, startInspector } from "./panels/inspector.js";
import { startSearch } from "./panels/search.js";
import { startStacks } from "./panels/stacks.js";
import { startSteps } from "./panels/steps.js";
import { startTabs } from "./panels/tabs.js";
import { startToolbar } from "./panels/toolbar.js";
import { startCaption } from "./picture/caption.js";
import { startPicture } from "./picture/picture.js";
import { startViewport } from "./picture/viewport.js";
import { startTheme } from "./theme.js";

/** @type {Record<string, (() => void) | undefined>} */
const KEYS = {
  Escape: clearChoice,
  "/": () => byId("search").focus(),
  "+": () => byId("zoom-in").click(),
  "-": () => byId("zoom-out").click(),
  0: () => byId("zoom-fit").click(),
};

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const action = KEYS[event.key];
  if (!action || event.target === byId("search")) return;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
}

startTheme();
startHeader();
startStacks();
startTabs();
startFindings();
startChanges();
startSteps();
startEvals();
startToolbar();
startInspector();
startCaption();
// Last, so that it is laid out for the room that the others leave it.
startPicture();
startViewport();
startSearch();
startNavigation();
document.addEventListener("keydown", pressKey);
