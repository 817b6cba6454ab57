// Elements are made only here, and given text only as text. So nothing from a link or a file can become markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<Omit<HTMLElementTagNameMap[Tag], "innerHTML" | "outerHTML">>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * Gives a parent so many children. Those that it has are kept, and so keep the focus and their place in a scrolled list.
 * @template {HTMLElement} Child
 * @param {HTMLElement} parent
 * @param {number} count
 * @param {(index: number) => Child} makeChild
 * @returns {Child[]}
 */
export function keepChildren(parent, count, makeChild) {
  const children = /** @type {Child[]} */ ([...parent.children]);
  for (const surplus of children.splice(count)) {
    surplus.remove();
  }
  while (children.length < count) {
    children.push(parent.appendChild(makeChild(children.length)));
  }
  return children;
}
