// Farol's beacon: reports each WebMCP tool call on the page. It must stay within 1,100 bytes gzipped.

/**
 * @typedef {'ok' | 'error' | 'canceled' | 'unknown'} Outcome
 * @typedef {(outcome: Outcome) => void} End Ends a call. Only the first outcome counts.
 * @typedef {{ name: string, execute: (...args: any[]) => any }} Tool
 * @typedef {Partial<EventTarget> & { registerTool: (tool: any, options?: object) => any }} ModelContext
 */

(() => {
  const page = /** @type {Document & { modelContext?: ModelContext } & Record<string, any>} */ (document);
  const script = /** @type {HTMLScriptElement} */ (page.currentScript);
  const { site, pages = '', api } = /** @type {Record<string, string>} */ (script.dataset);

  // The tag may be on the page twice.
  if (page[site]) return;
  page[site] = true;

  /** Events that wait to be sent. @type {object[]} */
  const queue = [];
  /** Calls that have not ended. @type {Map<unknown, End>} */
  const open = new Map();
  /** The tool whose start was just seen, so that its `toolactivated` is no second call. @type {unknown} */
  let started;
  /** @type {ModelContext | undefined} */
  let context;

  // Not sendBeacon(): that sends cookies, and under some referrer policies no origin.
  const flush = () =>
    queue[0] &&
    fetch(api || new URL('e', script.src), {
      method: 'POST',
      body: JSON.stringify({ site, events: queue.splice(0) }),
      keepalive: true,
      credentials: 'omit',
      referrerPolicy: 'no-referrer',
    }).catch(() => {});

  /**
   * Starts a call.
   * @param {string} tool
   * @param {'imperative' | 'declarative'} kind
   * @param {unknown} key What the call is found by in `open`.
   * @returns {End}
   */
  const begin = (tool, kind, key = {}) => {
    const start = Date.now();
    const pattern = pages.split(' ').find((pattern) =>
      location.pathname.match(`^${pattern.replace(/[^\w*]/g, '\\$&').replace(/\*/g, '.+')}/?$`));
    /** @type {End} */
    const end = (outcome) => {
      if (open.get(key) != end) return;
      open.delete(key);
      const detail = {
        name: 'webmcp_tool',
        tool,
        kind,
        outcome,
        ms: Date.now() - start,
        page: pattern,
        // The first event starts the wait, and a full batch ends it.
        send: () => (queue.push(detail) > 50 ? flush() : queue[1] || setTimeout(flush, 500)),
      };
      if (dispatchEvent(new CustomEvent('webmcp_tool', { cancelable: true, detail }))) detail.send();
    };
    // A form serves one call at a time.
    open.get(key)?.('unknown');
    open.set(key, end);
    return end;
  };

  /**
   * Ends a call when its result is known, and hands the result on.
   * @param {any} result
   * @param {End} end
   */
  const follow = (result, end) => {
    const promise = Promise.resolve(result);
    promise.then((value) => end(value?.isError ? 'error' : 'ok'), () => end('error'));
    // A real promise is its own `promise`. Any other thenable is replaced, or its work would run twice.
    return result?.then ? promise : result;
  };

  /**
   * The same tool, with its calls counted. The original may be frozen or have private fields.
   * @param {Tool & Record<string | symbol, any>} tool
   */
  const counted = (tool, { name, execute } = tool) =>
    new Proxy({ ...tool }, {
      get: (_, key) =>
        key != 'execute' ? tool[key] : new Proxy(execute, {
          apply: (_, self, args) => {
            const end = begin((started = name), 'imperative');
            args[1]?.signal?.addEventListener('abort', () => end('canceled'));
            try {
              return follow(execute.apply(self && tool, args), end);
            } catch (error) {
              end('error');
              throw error;
            }
          },
        }),
    });

  /** Hooks into the API once it exists: the trial token may come later in <head>. */
  const attach = () => {
    if (context || !(context = page.modelContext)) return;
    const original = context.registerTool;
    /** @type {ModelContext['registerTool']} */
    const registerTool = (context.registerTool = (tool, options) =>
      original.call(context, tool?.execute?.call ? counted(tool) : tool, options));
    // The object is frozen, so the page gets a stand-in.
    if (context.registerTool != registerTool) {
      Reflect.defineProperty(page, 'modelContext', { value: { ...context, registerTool } });
    }

    context.addEventListener?.('toolactivated', (/** @type {any} */ { toolName }) => {
      if (started != toolName) {
        const form = page.querySelector(`[toolname="${toolName}"]`);
        const end = begin(toolName, form ? 'declarative' : 'imperative', toolName);
        // The tool was registered before the beacon loaded.
        if (!form) end('unknown');
        // The form would have been submitted by now, had it been valid.
        else if (form.hasAttribute('toolautosubmit')) end('error');
      }
      started = 0;
    });
    context.addEventListener?.('toolcancel', (/** @type {any} */ { toolName }) => open.get(toolName)?.('canceled'));
  };

  addEventListener('submit', (/** @type {any} */ event) => {
    if (!event.agentInvoked) return;
    const name = event.target.getAttribute('toolname');
    const original = event.respondWith;
    // A form that waits for the visitor has had its `toolactivated`. For any other, that comes next.
    const end = (!event.target.hasAttribute('toolautosubmit') && open.get(name)) || begin((started = name), 'declarative', name);
    // Chrome fails a call whose submission is prevented and not answered.
    /** @type {unknown} */
    let answered;
    setTimeout(() => answered || end(event.defaultPrevented ? 'error' : 'ok'));
    event.respondWith = (/** @type {unknown} */ result) => {
      original.call(event, follow(result, end));
      answered = event;
    };
  }, true);

  addEventListener('pagehide', () => {
    open.forEach((end) => end('unknown'));
    flush();
  });

  new MutationObserver(attach).observe(page.head, { childList: true });
  attach();
})();
