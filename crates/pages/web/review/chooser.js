// The menus that limit practice and the worksheet to some games, a theme or a phase.

import { html } from "../shared/dom.js";
import { capital, figure } from "../shared/words.js";
import { PHASES, THEMES } from "./data.js";
import { scopeText, themeWords } from "./exercises.js";
/** @import {Filter} from "./exercises.js" */

/**
 * Each option says how many exercises it would give. One that gives none is left out.
 * @param {HTMLElement} holder @param {Filter} filter
 * @param {(filter: Filter) => number} count @param {(filter: Filter) => void} onChoose
 */
export function drawChooser(holder, filter, count, onChoose) {
  const { theme, phase, ...scope } = filter;
  const isListNarrowed = count({ from: "list" }) < count({});
  const scopes = [scope, {}, ...(isListNarrowed ? [{ from: "list" }] : []), { from: "repertoire" }];
  const distinct = [...new Map(scopes.map((scope) => [scopeText(scope), scope]))];

  /** @param {string} label @param {string} current @param {[value: string, text: string, filter: Filter][]} options */
  const menu = (label, current, options) => {
    const element = document.createElement("select");
    element.ariaLabel = label;
    for (const [value, text, filter] of options) {
      const found = count(filter);
      if (found > 0 || value === current)
        element.add(new Option(`${text} (${figure(found)})`, value, false, value === current));
    }
    element.disabled = element.length < 2;
    element.onchange = () => onChoose(options.find(([value]) => value === element.value)?.[2] ?? {});
    return element;
  };
  const themes = [...new Set(["", theme ?? "", ...Object.keys(THEMES)])];
  holder.replaceChildren(
    menu(
      "Exercises from",
      scopeText(scope),
      distinct.map(([text, scope]) => [text, text, scope]),
    ),
    html(
      "span",
      "pair",
      menu(
        "Theme",
        theme ?? "",
        themes.map((theme) => [theme, capital(themeWords(theme) || "any theme"), { ...filter, theme }]),
      ),
      menu(
        "Phase",
        phase ?? "",
        ["", ...PHASES].map((phase) => [phase, capital(phase || "any phase"), { ...filter, phase }]),
      ),
    ),
  );
}
