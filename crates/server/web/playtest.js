// The designer's play-test. Its dialog is only a view: closing it leaves the run and the report as they are.

import { byId, download, messageOf, onClick } from "./dom.js";
import { Line } from "./line.js";
import { tabStore } from "./storage.js";

/** @import { PlaytestNews } from "protocol" */
/** @typedef {{ rules: string, title: string }} Subject */

const LAST_REPORT = "playtest";
/** A run cannot be taken up again, so a slow line is not soon given up. */
const PATIENCE_MS = 60_000;

export class Playtest {
  #dialog = byId("testing", HTMLDialogElement);
  #progress = byId("progress", HTMLProgressElement);
  #frame = byId("report", HTMLIFrameElement);
  /** @type {(Subject & { html: string }) | null} It stays until another report replaces it. */
  #report = JSON.parse(tabStore.get(LAST_REPORT) ?? "null");
  /** @type {Subject | null} What was tested last, or is being tested. */
  #subject = this.#report;
  /** @type {Line<PlaytestNews> | undefined} */
  #line;

  constructor() {
    onClick("last-playtest", () => this.#dialog.showModal());
    onClick("report-now", () => this.#line?.isOpen && this.#line.send("stop"));
    onClick("run-again", () => this.#subject && this.#start(this.#subject));
    onClick("cancel-playtest", () => {
      this.#subject = this.#report;
      this.#end();
      this.#dialog.close();
    });
    onClick("save-report", () => download(`${this.#report?.title} play-test.html`, this.#frame.srcdoc));
    this.#end();
  }

  get isRunning() {
    return this.#line !== undefined;
  }

  /**
   * Shows this version's run or report, and starts a run if it has neither.
   * @param {Subject} subject
   */
  open({ rules, title }) {
    const isWanted = this.isRunning
      ? rules !== this.#subject?.rules && confirm("Another play-test is still running. Stop it, and start this one?")
      : rules !== this.#report?.rules;
    if (isWanted) this.#start({ rules, title });
    this.#dialog.showModal();
  }

  /** @param {Subject} subject */
  #start(subject) {
    this.#line?.close();
    this.#subject = subject;
    this.#line = new Line(`/api/rules/${subject.rules}/playtest`, PATIENCE_MS, {
      onNews: (news) => this.#receive(subject, news),
      onLost: () => this.#end("The connection was lost."),
    });
    this.#progress.removeAttribute("value");
    this.#show("Waiting for its turn…", "Play-test: waiting");
  }

  /**
   * @param {Subject} subject
   * @param {PlaytestNews} news
   */
  #receive(subject, news) {
    if (news.type === "error") return this.#end(messageOf(news.message));
    if (news.type === "report") {
      this.#report = { ...subject, html: news.html };
      tabStore.set(LAST_REPORT, JSON.stringify(this.#report));
      return this.#end();
    }
    const count = `${news.done} of ${news.total}`;
    this.#progress.value = news.done / news.total;
    this.#show(`${count} games played`, `Play-test: ${count}`);
  }

  /** @param {string} [failure] */
  #end(failure) {
    this.#line?.close();
    this.#line = undefined;
    if (this.#report) this.#frame.srcdoc = this.#report.html;
    if (failure) this.#show(this.#report ? `${failure} Below is the last report.` : failure, "Play-test failed");
    else this.#show("", this.#report ? "Last report" : "");
  }

  /**
   * @param {string} note
   * @param {string} summary Labels the link that opens the dialog again.
   */
  #show(note, summary) {
    byId("progress-note").textContent = note;
    byId("last-playtest").textContent = summary;
    byId("last-playtest").hidden = summary === "";
    for (const id of ["progress", "report-now", "cancel-playtest"]) byId(id).hidden = !this.isRunning;
    byId("run-again").hidden = this.isRunning;
    for (const id of ["report", "save-report"]) byId(id).hidden = this.isRunning || !this.#report;
  }
}
