// Keeps the on-screen controls over their element, in full screen too.

/** Whether it is in the browser's top layer. */
export const isFloating = (overlay: HTMLElement): boolean => overlay.hasAttribute('popover');

/** A canvas draws no children, and nor does the host of a shadow root, so over those it floats as a popover. */
function mount(overlay: HTMLElement, element: HTMLElement, full: Element | null, raises: boolean): void {
  const holds = full?.contains(element) && full.tagName !== 'CANVAS' && !full.shadowRoot;
  const showsElement =
    full &&
    (full.contains(element) || element.contains(full) || element.getRootNode() !== full.getRootNode());
  const floats = !holds && !!showsElement && 'showPopover' in overlay;
  const parent = holds ? full! : element.ownerDocument.body;
  if (overlay.parentNode === parent && floats === isFloating(overlay) && !raises) return;
  // The top layer is drawn in the order of arrival, so it leaves and comes back.
  overlay.removeAttribute('popover');
  if (overlay.parentNode !== parent) parent.append(overlay);
  if (!floats) return;
  overlay.popover = 'manual';
  overlay.showPopover();
}

/** Lays `overlay` over `element`. `raises` says that what fills the screen has just changed. */
export function placeOver(overlay: HTMLElement, element: HTMLElement, raises = false): void {
  const root = element.getRootNode() as Partial<DocumentOrShadowRoot>;
  const full = root.fullscreenElement ?? element.ownerDocument.fullscreenElement ?? null;
  mount(overlay, element, full, raises);
  const { left, top, width, height } = (
    full && element.contains(full) ? full : element
  ).getBoundingClientRect();
  for (const [name, pixels] of Object.entries({ left, top, width, height })) {
    overlay.style.setProperty(name, `${pixels}px`);
  }
}
