// Drives headless Chromium through the DevTools protocol, over a pair of pipes.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const keyCodes = { Tab: 9, Enter: 13, Escape: 27, ArrowUp: 38, ArrowDown: 40 };

/** One tab, which opens only files. It records each complaint of a page, and each request. */
export class Browser {
  problems = [];
  requests = [];

  #home = mkdtempSync(join(tmpdir(), "ingot-browser-"));
  #process;
  #session;
  #waiting = new Map();
  #lastId = 0;
  #onLoad;

  static async start(program) {
    const browser = new Browser(program);
    const { targetId } = await browser.send("Target.createTarget", { url: "about:blank" });
    const attached = await browser.send("Target.attachToTarget", { targetId, flatten: true });
    browser.#session = attached.sessionId;
    for (const domain of ["Page", "Runtime", "Log", "Network"])
      await browser.send(`${domain}.enable`);
    await browser.send("Emulation.setFocusEmulationEnabled", { enabled: true });
    const screen = { width: 1440, height: 900, deviceScaleFactor: 1, mobile: false };
    await browser.send("Emulation.setDeviceMetricsOverride", screen);
    return browser;
  }

  constructor(program) {
    const flags = [
      "--headless",
      "--remote-debugging-pipe",
      `--user-data-dir=${this.#home}`,
      // Its sandbox cannot start as root, nor in most containers.
      "--no-sandbox",
      "--disable-dev-shm-usage",
      "--disable-gpu",
      // Chromium itself must reach nothing either.
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-extensions",
      "--no-first-run",
      "--host-resolver-rules=MAP * ~NOTFOUND",
    ];
    this.#process = spawn(program, flags, {
      stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
      env: { ...process.env, HOME: this.#home },
    });
    let unread = "";
    this.#process.stdio[4].setEncoding("utf8").on("data", (text) => {
      const messages = (unread + text).split("\0");
      unread = messages.pop();
      for (const message of messages) this.#receive(JSON.parse(message));
    });
    this.#process.on("exit", (code) => {
      for (const { reject } of this.#waiting.values()) reject(Error(`Chromium exited: ${code}`));
    });
  }

  async close() {
    this.#session = undefined;
    await Promise.all([once(this.#process, "exit"), this.send("Browser.close").catch(() => {})]);
    rmSync(this.#home, { recursive: true, force: true, maxRetries: 10 });
  }

  #receive({ id, result, error, method, params }) {
    const caller = this.#waiting.get(id);
    this.#waiting.delete(id);
    if (error) caller.reject(Error(error.message));
    else if (caller) caller.resolve(result);
    else if (method === "Page.loadEventFired") this.#onLoad?.();
    else if (method === "Network.requestWillBeSent") this.requests.push(params.request.url);
    else if (/^(Runtime\.(exceptionThrown|consoleAPICalled)|Log\.entryAdded)$/.test(method))
      this.problems.push(JSON.stringify(params));
  }

  send(method, params = {}) {
    const id = ++this.#lastId;
    const message = { id, method, params, sessionId: this.#session };
    this.#process.stdio[3].write(JSON.stringify(message) + "\0");
    return new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
  }

  /** Gives the file's URL. */
  async open(file, fragment = "") {
    const url = pathToFileURL(file).href;
    for (const next of ["about:blank", url + fragment]) {
      [this.problems, this.requests] = [[], []];
      const loaded = new Promise((resolve) => (this.#onLoad = resolve));
      await this.send("Page.navigate", { url: next });
      await loaded;
    }
    return url;
  }

  /** Calls a function in the page. */
  async run(action, ...values) {
    const { result, exceptionDetails } = await this.send("Runtime.evaluate", {
      expression: `(${action})(...${JSON.stringify(values)})`,
      returnByValue: true,
      awaitPromise: true,
    });
    if (exceptionDetails) throw Error(exceptionDetails.exception.description);
    return result.value;
  }

  texts(selector) {
    const read = (selector) => [...document.querySelectorAll(selector)].map((e) => e.textContent);
    return this.run(read, selector);
  }

  async text(selector) {
    return (await this.texts(selector)).join("\n");
  }

  /** The text of each child, for each match. */
  cells(selector) {
    const read = (selector) =>
      [...document.querySelectorAll(selector)].map((row) =>
        [...row.children].map((cell) => cell.textContent),
      );
    return this.run(read, selector);
  }

  /** Clicks with the mouse on the first match that contains `text`. */
  async click(selector, text = "") {
    const locate = (selector, text) => {
      const all = [...document.querySelectorAll(selector)];
      const element = all.find(({ textContent }) => textContent.includes(text));
      if (!element) throw Error(`no ${selector} with '${text}'`);
      element.scrollIntoView({ block: "center", inline: "center" });
      const { x, y, width, height } = element.getBoundingClientRect();
      return { x: x + width / 2, y: y + height / 2 };
    };
    const click = { ...(await this.run(locate, selector, text)), button: "left", clickCount: 1 };
    for (const type of ["mousePressed", "mouseReleased"])
      await this.send("Input.dispatchMouseEvent", { type, ...click });
  }

  /** Each key is a character, or a name such as "Enter". */
  async press(...keys) {
    for (const key of keys) {
      const text = key === "Enter" ? "\r" : key in keyCodes ? undefined : key;
      const event = { key, windowsVirtualKeyCode: keyCodes[key] };
      await this.send("Input.dispatchKeyEvent", { type: "keyDown", text, ...event });
      await this.send("Input.dispatchKeyEvent", { type: "keyUp", ...event });
    }
  }

  /** Replaces what is selected in the focused field. */
  type(text) {
    return this.send("Input.insertText", { text });
  }
}
