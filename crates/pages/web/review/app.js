// Shows the screen that the address names, and keeps the browser's history in step with it.

import { byId, setNotice, singleClick, writeHistory } from "../shared/dom.js";
import { plainData } from "../shared/store.js";
import { exercisesAddress, gameAddress, readAddress } from "./address.js";
import { drawChooser } from "./chooser.js";
import { byPlaceInReport } from "./data.js";
import { chosen, readExercises } from "./exercises.js";
import { loadGame } from "./game.js";
import { Library } from "./library.js";
import { Practice } from "./practice.js";
import { drawReport } from "./report.js";
import { Viewer, viewerParts } from "./viewer.js";
import { pairing } from "./words.js";
import { drawWorksheet } from "./worksheet.js";
/** @import {Spot} from "./address.js" */
/** @import {Entry} from "./data.js" */
/** @import {Filter} from "./exercises.js" */
/** @import {PlayerReport} from "./figures.js" */
/** @import {ListState} from "./library.js" */
/** @import {Run} from "./practice.js" */

/** @typedef {{list?: ListState, run?: Run, reportScroll?: number}} Saved What the history keeps beside the address. */

/** The id of each screen's element. */
const SCREENS = { review: "review", report: "report", practice: "practising", worksheet: "worksheet" };
/** Browsers limit how often the address may change. */
const ADDRESS_DELAY_MS = 300;

export class App {
  #entries;
  #exercises;
  /** @type {PlayerReport | undefined} */
  #report = plainData("report")[0];
  #library;
  #practice;
  #viewerParts = viewerParts();
  /** That of the last game shown. @type {Viewer | undefined} */
  #viewer;
  /** @type {keyof typeof SCREENS} */
  #screen = "review";
  /** @type {Filter} */
  #filter = {};
  /** Where practice and the worksheet were opened from. */
  #origin = "#";
  #pending = Promise.resolve();
  #timer = 0;

  /** @param {Entry[]} entries */
  constructor(entries) {
    this.#entries = entries;
    this.#exercises = readExercises(entries);
    this.#library = new Library(entries, {
      onOpen: (entry) => this.go(gameAddress(entry)),
      onChange: () => this.#saveSoon(),
    });
    this.#practice = new Practice({
      inTurn: (action) => this.inTurn(action),
      onChange: () => this.#save(),
      onLeave: () => this.go(this.#origin),
      go: (address) => this.go(address),
    });
    byId("open-report").hidden = !this.#report;
    byId("open-practice").hidden = this.#exercises.length === 0;
    byId("library").hidden = entries.length === 1 && !this.#report;
    byId("open-practice").onclick = singleClick(() => this.go(exercisesAddress("practice", this.#widestFilter())));
    byId("to-worksheet").onclick = singleClick(() => this.go(exercisesAddress("worksheet", this.#filter)));
    byId("close-worksheet").onclick = singleClick(() => this.go(this.#origin));
    byId("print").onclick = singleClick(() => print());
    byId("most").onchange = () => this.inTurn(() => drawWorksheet(this.#chosen(this.#filter)));
    window.onpopstate = () => this.followBrowser();
  }

  /** The game on show, if that is what is on show. */
  get viewer() {
    return this.#screen === "review" ? this.#viewer : undefined;
  }

  get isPractising() {
    return this.#screen === "practice";
  }

  /**
   * Unpacking a game takes a moment. Whatever the user does meanwhile waits, and so meets the game
   * that it was meant for.
   * @param {() => void | Promise<void>} action
   */
  inTurn(action) {
    const busy = (/** @type {boolean} */ isBusy) => byId("app").setAttribute("aria-busy", `${isBusy}`);
    busy(true);
    const pending = this.#pending.then(action).catch((error) => {
      setNotice(`This page could not be read: ${error}`);
      reportError(error);
    });
    this.#pending = pending;
    pending.then(() => busy(this.#pending !== pending));
  }

  /** Shows what the browser's address names. That stays as it was given, so that a wrong one can be corrected. */
  followBrowser() {
    const [address, saved] = [location.hash, history.state];
    clearTimeout(this.#timer);
    this.inTurn(async () => {
      await this.#show(address, saved ?? {});
      if (!saved) this.#library.reveal();
      clearTimeout(this.#timer);
    });
  }

  /** Shows a place, so that Back returns from it. @param {string} address @param {ListState} [list] */
  go(address, list) {
    this.inTurn(() => this.#go(address, list));
  }

  /** @param {string} address @param {ListState} [list] */
  async #go(address, list) {
    const placeOf = (/** @type {string} */ address) => address.split("/")[0];
    const before = this.#address();
    this.#save();
    if (this.#screen === "review" || this.#screen === "report") this.#origin = before;
    await this.#show(address, { list });
    this.#library.reveal();
    if (list && this.#library.listed.length > 1) this.#library.openDrawer();
    this.#save(placeOf(this.#address()) === placeOf(before) ? "replaceState" : "pushState");
  }

  /** @param {1 | -1} direction */
  async seekGame(direction) {
    const entry = this.#library.neighbour(direction);
    if (entry) await this.#go(gameAddress(entry));
  }

  async toggleReport() {
    if (!this.#report) return;
    this.#library.closeDrawer();
    await this.#go(
      this.#screen === "report" ? gameAddress(this.#viewer?.entry ?? this.#entries[0], this.#viewer?.spot) : "#report",
    );
  }

  async practiseGame() {
    const entry = this.viewer?.entry;
    if (entry?.exercises)
      await this.#go(exercisesAddress("practice", { game: this.#entries.length > 1 ? `${entry.name}` : "" }));
  }

  /** Leaves whatever is on top. @param {boolean} isSearching Then Escape only empties the box. */
  async escape(isSearching) {
    if (this.#library.closeDrawer() || isSearching) return;
    if (this.#screen === "practice") this.#practice.stop();
    else if (this.#screen === "worksheet") await this.#go(this.#origin);
    else this.viewer?.leave();
  }

  #address() {
    if (this.#screen === "report") return "#report";
    if (this.#screen !== "review") return exercisesAddress(this.#screen, this.#filter);
    return this.#viewer ? gameAddress(this.#viewer.entry, this.#viewer.spot) : "#";
  }

  /** @param {"pushState" | "replaceState"} how */
  #save(how = "replaceState") {
    clearTimeout(this.#timer);
    const run = this.#screen === "practice" ? this.#practice.run : undefined;
    /** @type {Saved} */
    const saved = { list: this.#library.state, run, reportScroll: byId("report").scrollTop };
    writeHistory(how, saved, this.#address());
  }

  #saveSoon() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.inTurn(() => this.#save()), ADDRESS_DELAY_MS);
  }

  /** @param {Filter} filter */
  #chosen(filter) {
    return chosen(this.#exercises, filter, this.#library.listed);
  }

  /** @returns {Filter} */
  #widestFilter() {
    return this.#chosen({}).length > 0 ? {} : { from: "repertoire" };
  }

  /** @param {keyof typeof SCREENS} screen @param {string} title @param {Entry} [entry] */
  #switchTo(screen, title, entry) {
    this.#screen = screen;
    document.title = title;
    for (const [name, id] of Object.entries(SCREENS)) byId(id).hidden = name !== screen;
    byId("open-report").setAttribute("aria-pressed", `${screen === "report"}`);
    byId("open-practice").setAttribute("aria-pressed", `${screen === "practice"}`);
    this.#library.mark(entry);
  }

  /** @param {string} address @param {Saved} saved */
  async #show(address, { list = this.#library.state, run, reportScroll }) {
    const { name, spot, filter } = readAddress(address);
    const entry = this.#entries.find((entry) => `${entry.name}` === name);
    const opensOnReport = name === "" && plainData("start")[0] === "report";
    setNotice("");
    byId("app").hidden = false;
    this.#library.restore(list);
    if (name === "practice" || name === "worksheet") {
      await this.#showExercises(name, filter, run);
    } else if (this.#report && (name === "report" || opensOnReport)) {
      this.#showReport(this.#report, reportScroll);
    } else {
      if (name && !entry)
        setNotice(`This page has no ${name === "report" ? name : `game ${name}`}. This is its first game.`);
      await this.#showGame(entry ?? this.#entries[0], entry ? spot : {});
    }
  }

  /** @param {Entry} entry @param {Spot} spot */
  async #showGame(entry, spot) {
    const game = await loadGame(entry);
    this.#switchTo("review", `${pairing(entry)} · Game review`, entry);
    this.#viewer = new Viewer(this.#viewerParts, game, spot, () => this.#saveSoon());
  }

  /** @param {PlayerReport} report @param {number} [scroll] */
  #showReport(report, scroll) {
    this.#switchTo("report", `${report.players.join(", ")} · Report`);
    if (!byId("report").hasChildNodes()) {
      byId("report").onscroll = () => this.#saveSoon();
      drawReport(report, {
        entries: byPlaceInReport(this.#entries),
        go: (address) => this.go(address),
        count: (filter) => this.#chosen(filter).length,
        gamesOf: (family, color) => {
          const list = { search: "", order: "file", family, color, scroll: 0 };
          const [first] = this.#library.find(list);
          return first && (() => this.go(gameAddress(first), list));
        },
      });
    }
    if (scroll !== undefined) byId("report").scrollTop = scroll;
  }

  /** @param {"practice" | "worksheet"} screen @param {Filter} filter @param {Run} [run] */
  async #showExercises(screen, filter, run) {
    this.#filter = filter;
    this.#library.closeDrawer();
    const onChoose = (/** @type {Filter} */ choice) => this.go(exercisesAddress(screen, choice));
    drawChooser(byId(`${screen}-choice`), filter, (choice) => this.#chosen(choice).length, onChoose);
    this.#switchTo(screen, screen === "practice" ? "Practice" : "Worksheet");
    if (screen === "practice") await this.#practice.start(this.#chosen(filter), run);
    else await drawWorksheet(this.#chosen(filter));
  }
}
