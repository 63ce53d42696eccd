// Small comforts for the dashboard. Every page works without them.

const POLL_MILLISECONDS = 1500;

/** Makes each chart one tab stop, with the arrow keys moving from bar to bar. */
function prepareCharts() {
  for (const bar of document.querySelectorAll('.bar:not(:last-child)')) bar.setAttribute('tabindex', '-1');
}

addEventListener('keydown', (event) => {
  const bar = event.target instanceof SVGElement ? event.target.closest('.bar') : null;
  const bars = [...(bar?.parentElement?.querySelectorAll('g.bar') ?? [])];
  const index = bar ? bars.indexOf(bar) : 0;
  const next = bars[{ ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: bars.length - 1 }[event.key] ?? -1];
  if (!(next instanceof SVGElement)) return;
  event.preventDefault();
  bar?.setAttribute('tabindex', '-1');
  next.setAttribute('tabindex', '0');
  next.focus();
});

/** Keeps each `data-live` part of the page current, until the server stops marking it. */
async function refreshLiveParts() {
  const here = document.querySelector('.sitebar [aria-current]')?.getAttribute('href');
  const response = await fetch(`${here}${location.search}`);
  const fresh = new DOMParser().parseFromString(await response.text(), 'text/html');
  for (const part of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll('[data-live]'))) {
    const update = fresh.getElementById(part.id);
    // Left alone unless it has ended or its words differ, so that a selection in it survives.
    if (!update || ('live' in update.dataset && update.textContent === part.textContent)) continue;
    part.toggleAttribute('data-live', 'live' in update.dataset);
    part.replaceChildren(...update.childNodes);
    for (const button of part.querySelectorAll('[data-copy]')) button.toggleAttribute('hidden', !navigator.clipboard);
    prepareCharts();
  }
}

function suggestTimeZone() {
  const field = /** @type {HTMLInputElement | null} */ (document.getElementById('time_zone'));
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  if (field && [...(field.list?.options ?? [])].some((option) => option.value === timeZone)) field.value ||= timeZone;
}

prepareCharts();
suggestTimeZone();
while (document.querySelector('[data-live]')) {
  await new Promise((resume) => setTimeout(resume, POLL_MILLISECONDS));
  // A server that is restarting will answer the next time.
  if (!document.hidden) await refreshLiveParts().catch(() => {});
}
