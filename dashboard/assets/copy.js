// Buttons with `data-copy` copy its value, or else the code beside them. They stay hidden where they can't work.

const LABEL_MILLISECONDS = 1500;

for (const button of /** @type {NodeListOf<HTMLButtonElement>} */ (document.querySelectorAll('[data-copy]'))) {
  const label = button.textContent;
  button.hidden = !navigator.clipboard;
  button.ariaLive = 'polite';
  button.addEventListener('click', async () => {
    const text = button.dataset.copy || button.previousElementSibling?.textContent || '';
    button.textContent = await navigator.clipboard.writeText(text).then(() => 'Copied', () => 'Not copied');
    setTimeout(() => (button.textContent = label), LABEL_MILLISECONDS);
  });
}
